hiptune_library(commands LIGHT_OPTIMIZATION
    SOURCES compare_command.cpp convert_command.cpp dashboard_command.cpp devices_command.cpp export_command.cpp
        gate_flags.cpp nightly_command.cpp pick_command.cpp replay_command.cpp run_command.cpp tune_command.cpp
        explain_command.cpp tuned_command.cpp
        calibrate_command.cpp exec_command.cpp exec_summary.cpp foreground_process.cpp
    USES algorithms dashboard export nightly)
hiptune_program(hiptune_cli SOURCES main.cpp USES commands)
set_target_properties(hiptune_cli PROPERTIES OUTPUT_NAME hiptune)

include(GNUInstallDirs)
file(RELATIVE_PATH preload_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/hiptune/preload)
set_source_files_properties(exec_command.cpp PROPERTIES
    COMPILE_DEFINITIONS HIPTUNE_INSTALLED_PRELOAD_DIR="${preload_from_bin}")
add_dependencies(hiptune_cli hiptune_replacements)
