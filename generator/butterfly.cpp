#include "generator/butterfly.hpp"

#include "generator/expression_graph.hpp"
#include "generator/stockham.hpp"
#include "generator/unit_root.hpp"

#include <array>
#include <atomic>

namespace hiptune::generator {
namespace {

struct complex_term {
    term re, im;
};
using signal = std::vector<complex_term>;

complex_term operator*(long double constant, complex_term z) { return {constant * z.re, constant * z.im}; }

/// The DFT of any length, stated symbolically.
class derivation {
public:
    derivation(expression_graph& graph, bool inverse) : graph_(graph), inverse_(inverse) {}

    signal transform(const signal& x) {
        const std::size_t n = x.size();
        if (n == 1) return x;
        if (n == 2) return {add(x[0], x[1]), subtract(x[0], x[1])};
        std::size_t prime = 2;
        while (n % prime != 0) ++prime;
        std::size_t power = prime;
        while (n % (power * prime) == 0) power *= prime;
        if (power < n) return by_coprime_factors(x, power);
        if (prime == n) return by_symmetry(x);
        return by_decimation(x, prime == 2 && n > 4 ? 4 : prime);
    }

private:
    complex_term add(complex_term a, complex_term b) { return {graph_.add(a.re, b.re), graph_.add(a.im, b.im)}; }
    complex_term subtract(complex_term a, complex_term b) { return add(a, -1 * b); }

    complex_term rotate(complex_term z, std::size_t power, std::size_t order) {
        const std::complex<long double> w = unit_root(power, order, inverse_);
        return add(w.real() * z, w.imag() * complex_term{-z.im, z.re});
    }

    /// Transforms `columns` along their length, then across; `between` may change the values in the middle.
    template <class Between>
    std::vector<signal> both_ways(std::vector<signal> columns, Between between) {
        for (signal& column : columns) column = transform(column);
        std::vector<signal> rows(columns.front().size());
        for (std::size_t k = 0; k < rows.size(); ++k) {
            for (std::size_t a = 0; a < columns.size(); ++a) rows[k].push_back(between(columns[a][k], a, k));
            rows[k] = transform(rows[k]);
        }
        return rows;
    }

    /// Good and Thomas: with coprime factors, a change of order replaces the twiddles.
    signal by_coprime_factors(const signal& x, std::size_t across) {
        const std::size_t n = x.size();
        const std::size_t along = n / across;
        std::vector<signal> columns(across);
        for (std::size_t a = 0; a < across; ++a)
            for (std::size_t b = 0; b < along; ++b) columns[a].push_back(x[(a * along + b * across) % n]);
        const std::vector<signal> rows =
            both_ways(std::move(columns), [](complex_term z, std::size_t, std::size_t) { return z; });
        signal bins(n);
        for (std::size_t k = 0; k < n; ++k) bins[k] = rows[k % along][k % across];
        return bins;
    }

    /// Cooley and Tukey, decimating in time.
    signal by_decimation(const signal& x, std::size_t across) {
        const std::size_t n = x.size();
        const std::size_t along = n / across;
        std::vector<signal> columns(across);
        for (std::size_t i = 0; i < n; ++i) columns[i % across].push_back(x[i]);
        const std::vector<signal> rows = both_ways(
            std::move(columns), [&](complex_term z, std::size_t a, std::size_t k) { return rotate(z, a * k, n); });
        signal bins(n);
        for (std::size_t k = 0; k < n; ++k) bins[k] = rows[k % along][k / along];
        return bins;
    }

    /// For an odd prime: bins k and n - k share their cosine sums and their sine sums.
    signal by_symmetry(const signal& x) {
        const std::size_t n = x.size();
        signal sums(n / 2 + 1);
        signal differences(n / 2 + 1);
        signal bins(n, x[0]);
        for (std::size_t j = 1; j <= n / 2; ++j) {
            sums[j] = add(x[j], x[n - j]);
            differences[j] = subtract(x[j], x[n - j]);
            bins[0] = add(bins[0], sums[j]);
        }
        for (std::size_t k = 1; k <= n / 2; ++k) {
            complex_term even = x[0];
            complex_term odd{};
            for (std::size_t j = 1; j <= n / 2; ++j) {
                const std::complex<long double> w = unit_root(j * k, n, inverse_);
                even = add(even, w.real() * sums[j]);
                odd = add(odd, w.imag() * differences[j]);
            }
            const complex_term turned{-odd.im, odd.re};
            bins[k] = add(even, turned);
            bins[n - k] = subtract(even, turned);
        }
        return bins;
    }

    expression_graph& graph_;
    bool inverse_;
};

std::vector<assignment> derive(const butterfly& shape, expression_graph& graph) {
    signal x;
    for (unsigned m = 0; m < shape.radix; ++m)
        x.push_back({graph.input(fmt::format("x[{}].x", m)),
                     shape.real_input ? term{} : graph.input(fmt::format("x[{}].y", m))});
    const signal bins = derivation(graph, shape.inverse).transform(x);
    std::vector<assignment> outputs;
    for (unsigned m = 0; m < (shape.real_input ? shape.radix / 2 + 1 : shape.radix); ++m) {
        outputs.push_back({fmt::format("x[{}].x", m), bins[m].re});
        outputs.push_back({fmt::format("x[{}].y", m), bins[m].im});
    }
    return outputs;
}

} // namespace

std::string butterfly::name() const {
    return fmt::format("{}{}{}", real_input ? "real_" : "", inverse ? "inverse_dft" : "dft", radix);
}

void butterfly::write(source_writer& out, bool double_precision) const {
    expression_graph graph;
    const std::vector<assignment> outputs = derive(*this, graph);
    out.line("// Radix {}: {} operations.", radix, graph.cost(outputs));
    out.open("HIPTUNE_DEVICE void {}(cplx (&x)[{}])", name(), radix);
    graph.write(out, outputs, double_precision);
    out.close();
}

unsigned butterfly::cost() const {
    // The cost model asks for the same few, thousands of times.
    static std::array<std::array<std::atomic<unsigned>, max_radix + 1>, 2> known{};
    std::atomic<unsigned>& entry = known.at(real_input ? 1 : 0).at(radix);
    if (entry == 0 && radix > 1) {
        expression_graph graph;
        entry = graph.cost(derive(*this, graph));
    }
    return entry;
}

} // namespace hiptune::generator
