// Checks that it has its pack. In a browser it also saves, reloads the page and finds the save.

#include <filesystem>
#include <fstream>
#include <iostream>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

int main() {
    const int status = std::filesystem::exists("assets.zip") ? 0 : 1;
#ifdef __EMSCRIPTEN__
    if (!std::filesystem::exists("/libsdl/save")) {
        std::ofstream{"/libsdl/save"} << "saved";
        emscripten_run_script("FS.syncfs(false, () => location.reload())");
        return 0;
    }
#endif
    std::cout << "exit status " << status << '\n';
    return status;
}
