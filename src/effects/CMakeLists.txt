kitloft_module(effects SOURCES
    camera_shake.cpp describe.cpp painter.cpp step.cpp
    lights/light_painter.cpp lights/light_shapes.cpp
    particles/effect.cpp particles/particle_file.cpp particles/particle_painter.cpp particles/quads.cpp
    particles/stepping.cpp
    tweens/ease.cpp tweens/fields.cpp tweens/stepping.cpp tweens/values.cpp)

# What a tween writes is game state, so it must round alike on every machine.
if(TARGET kitloft_effects AND NOT MSVC)
    target_compile_options(kitloft_effects PRIVATE -ffp-contract=off)
endif()
