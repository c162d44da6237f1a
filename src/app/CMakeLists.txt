kitloft_module(app SOURCES
    app.cpp command_line.cpp data_folder.cpp run_app.cpp system_queries.cpp
    host/browser.cpp host/desktop.cpp
    input/composition_events.cpp input/control.cpp input/devices.cpp input/event_router.cpp input/input.cpp
    input/input_state.cpp input/press_filter.cpp input/translate_event.cpp
    loop/camera_listener.cpp loop/compositor.cpp loop/live_driver.cpp loop/main_loop.cpp loop/simulation.cpp
    menus/menu_controls.cpp menus/options_screen.cpp menus/rebind_page.cpp menus/screen_menu.cpp
    menus/settings_rows.cpp
    replay/player.cpp replay/recorder.cpp replay/recording.cpp replay/replay_driver.cpp
    screens/screen.cpp screens/screen_stack.cpp
    settings/binding_settings.cpp settings/control_labels.cpp settings/language_settings.cpp settings/settings.cpp
    settings/settings_store.cpp settings/window_settings.cpp
    window/sdl_window.cpp window/window.cpp)
include(audio/sources.cmake)
# On Windows, its system header's macros would reach the rest of a unity batch.
set_source_files_properties(host/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
# There, <SDL.h> would otherwise rename the game's `main`, which only a game that links SDL2main wants.
set(links_sdl_main $<IN_LIST:SDL2::SDL2main,$<TARGET_PROPERTY:LINK_LIBRARIES>>)
target_compile_definitions(kitloft_app PUBLIC $<$<AND:$<PLATFORM_ID:Windows>,$<NOT:${links_sdl_main}>>:SDL_MAIN_HANDLED=>)

get_target_property(decoders kitloft_formats KITLOFT_LIBRARIES)
if(NOT "spng" IN_LIST decoders AND NOT "libpng" IN_LIST decoders)
    kitloft_explain_missing(why spng)
    message(WARNING "kitloft::app is being built with no PNG library, so its games can load no PNG file.${why}")
endif()
