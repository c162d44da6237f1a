# Archives and links MinGW's objects with LLVM's tools. GNU's take up to minutes over one unoptimised unity batch.

execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH runtime_folder)
set(link "clang++-19 --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread -L${runtime_folder}")
foreach(rule LINK_EXECUTABLE CREATE_SHARED_MODULE)
    string(REPLACE "<CMAKE_CXX_COMPILER>" "${link}" CMAKE_CXX_${rule} "${CMAKE_CXX_${rule}}")
endforeach()
set(CMAKE_AR llvm-ar-19)
set(CMAKE_RANLIB llvm-ranlib-19)
