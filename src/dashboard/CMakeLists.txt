hiptune_embed(dashboard_page page/index.html)
hiptune_embed(dashboard_style page/dashboard.css)
# Browsers load no modules from a file, so the scripts share one scope. main.js starts the page, and must be last.
hiptune_embed(dashboard_script
    page/model.js page/place.js page/elements.js page/table.js page/charts.js page/history_view.js
    page/benchmarks_view.js page/regressions_view.js page/families.js page/peers_view.js page/sweeps_view.js page/main.js)
hiptune_library(dashboard LIGHT_OPTIMIZATION
    SOURCES chart_library.cpp page_values.cpp parameter_effects.cpp site.cpp suite.cpp sweeps.cpp
    USES results)
