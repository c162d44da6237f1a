kitloft_module(inspector SOURCES app_inspector.cpp imgui_host.cpp)
target_compile_definitions(kitloft_inspector INTERFACE KITLOFT_HAS_INSPECTOR=1)

# A game need not call anything here, so its linker has to be told to keep the code that attaches the inspector.
if(MSVC)
    set(keep /INCLUDE:$<$<EQUAL:${CMAKE_SIZEOF_VOID_P},4>:_>kitloft_attach_inspector)
elseif(APPLE OR (WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4))
    set(keep LINKER:-u,_kitloft_attach_inspector)
elseif(BUILD_SHARED_LIBS AND NOT WIN32)
    # Naming a symbol does not make a shared library count as needed.
    set(keep LINKER:--push-state,--no-as-needed,$<TARGET_FILE:kitloft::inspector>,--pop-state)
else()
    set(keep LINKER:-u,kitloft_attach_inspector)
endif()
target_link_options(kitloft_inspector INTERFACE ${keep})
