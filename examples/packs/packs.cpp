// Packs a game's folder and a mod's, then loads from both. Run it from this folder, naming one for the archives:
//
//     2 files, 1 cooked
//     Welcome to the moon.
//     The sail has 1 triangle.

#include <iostream>
#include <string>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/pack.hpp>

namespace {

kitloft::Result<void> ship(const std::string& game_zip, const std::string& mod_zip) {
    const auto cookers = kitloft::format_cookers();
    if (!cookers) return cookers.error();
    const auto report = kitloft::write_pack("base", game_zip, {.cookers = *cookers});
    if (!report) return report.error();
    std::cout << report->files << " files, " << report->cooked_copies << " cooked\n";

    const auto mod = kitloft::write_pack("mod", mod_zip);
    if (!mod) return mod.error();
    return {};
}

kitloft::Result<void> play(const std::string& game_zip, const std::string& mod_zip) {
    kitloft::Assets assets;
    kitloft::add_format_loaders(assets);
    assets.add_loader<std::string>([](kitloft::LoadContext& in) { return std::string{in.text()}; });

    if (auto mounted = assets.mount(kitloft::zip_source(game_zip)); !mounted) return mounted;
    if (auto mounted = assets.mount(kitloft::zip_source(mod_zip)); !mounted) return mounted;  // Its files win.
    const auto sign = assets.load_now<std::string>("sign.txt");
    const auto sail = assets.load_now<kitloft::Model>("sail.obj");

    if (!sign.ready()) return *sign.error();
    if (!sail.ready()) return *sail.error();
    std::cout << *sign << "The sail has " << sail->triangle_count() << " triangle.\n";
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    const std::string folder = argc > 1 ? argv[1] : ".";
    kitloft::Result<void> done = ship(folder + "/game.zip", folder + "/moon.zip");
    if (done) done = play(folder + "/game.zip", folder + "/moon.zip");
    if (!done) std::cerr << done.error().message << '\n';
    return done ? 0 : 1;
}
