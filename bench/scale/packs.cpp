#include <filesystem>
#include <random>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/pack.hpp>

#include "growth.hpp"
#include "support/temp_folder.hpp"

namespace scale {
namespace {

using namespace kitloft;

/// Small models, which compress and cook, all in one folder.
void write_many(const support::TempFolder& folder, std::size_t count) {
    const std::string faces = repeated(20, "v 0 0 @\nv 1 0 @\nv 0 1 @\nf -3 -2 -1\n");
    for (std::size_t i = 0; i < count; ++i) {
        folder.write("in/model" + std::to_string(i) + ".obj", "o part" + std::to_string(i) + '\n' + faces);
    }
}

/// One file that compresses and one that does not, each of that many mebibytes.
void write_large(const support::TempFolder& folder, std::size_t mebibytes) {
    std::mt19937 random{1};
    std::string dense(std::size_t{1} << 20U, '\0');
    for (char& byte : dense) byte = static_cast<char>(random());
    const std::string text = repeated(40'000, "line @ of a long and dull story\n").substr(0, dense.size());
    folder.write("in/dense.bin", "");
    std::ofstream dense_file{folder.path("in/dense.bin"), std::ios::binary};
    std::ofstream text_file{folder.path("in/story.txt"), std::ios::binary};
    for (std::size_t i = 0; i < mebibytes; ++i) {
        dense_file << dense;
        text_file << text;
    }
}

void pack_rows(const std::string& what, std::size_t usual, void (*write)(const support::TempFolder&, std::size_t)) {
    // The rows share their files, which take longer to make than to measure.
    const support::TempFolder small;
    const support::TempFolder large;
    const auto pack = [&](const support::TempFolder& folder) {
        return *write_pack(folder.text_path("in"), folder.text_path("a.zip"),
                           {.cookers = *format_cookers(), .workers = 1});
    };
    const auto row = [&](const std::string& doing, bool packed,
                         const std::function<bool(const support::TempFolder&)>& work) {
        growth(doing + " a cooked pack of " + what, usual, [&](std::size_t count, const Measure& measure) {
            const support::TempFolder& folder = count == usual ? small : large;
            if (!exists(folder.path("in"))) write(folder, count);
            if (!packed) remove(folder.path("a.zip"));
            if (packed && !exists(folder.path("a.zip"))) pack(folder);
            measure([&] { return work(folder) ? count : 0; });
        });
    };
    row("writing", false, [&](const support::TempFolder& folder) { return pack(folder).redone > 0; });
    row("rewriting", true, [&](const support::TempFolder& folder) { return pack(folder).redone == 0; });
    row("opening", true,
        [](const support::TempFolder& folder) { return static_cast<bool>(zip_source(folder.text_path("a.zip"))); });
    row("reading", true, [](const support::TempFolder& folder) {
        Assets assets{{.budget_bytes = 0, .workers = 2}};
        assets.add_loader<std::size_t>([](LoadContext& in) { return in.bytes().size(); });
        if (!assets.mount(zip_source(folder.text_path("a.zip")))) return false;
        const AssetGroup all = assets.load_folder<std::size_t>("");
        assets.wait();
        return assets.stats().loaded > 0 && assets.stats().failed == 0;
    });
}

}  // namespace

void packs() {
    pack_rows("many files", 5000, write_many);
    pack_rows("two files, MiB each", 20, write_large);
}

}  // namespace scale
