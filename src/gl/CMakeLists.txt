kitloft_module(gl SOURCES context.cpp loaders.cpp mesh.cpp shader.cpp shader_text.cpp texture.cpp)
