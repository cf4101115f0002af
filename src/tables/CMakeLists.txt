file(GLOB shipped CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/autotune_results/*/tuned.*.json)
hiptune_embed(shipped_tables LIST ${shipped})
hiptune_library(tables SOURCES lookup.cpp problem_key.cpp tuned_table.cpp value.cpp value_json.cpp USES system)
target_link_libraries(hiptune_tables PRIVATE nlohmann_json::nlohmann_json)
