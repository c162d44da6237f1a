kitloft_module(json SOURCES comments.cpp node.cpp parse.cpp print.cpp small_file.cpp OPTIONAL json)
