#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <vector>

#include <kitloft/core/result.hpp>

#include "support/temp_folder.hpp"

namespace soak {

/// A game's files as a cooked pack, and a folder above it in which someone keeps saving some of them.
class Editor {
public:
    // Of the streamed world in the folder "island".
    static constexpr int island_regions_across = 4;
    static constexpr int island_region_side = 64;
    static constexpr std::size_t island_animals = 64;

    Editor();

    [[nodiscard]] std::string pack() const { return folder_.text_path("game.zip"); }
    [[nodiscard]] std::string live_folder() const { return folder_.text_path("live"); }
    [[nodiscard]] std::string saved_game() const { return folder_.text_path("game.save"); }

    /// Saves one file, whole or cut short, in place or by a rename; or deletes it, so that the pack's shows.
    void edit();
    /// The same for a file of the streamed world.
    void edit_island();
    /// Saves every file whole, and writes the pack again with one file changed.
    kitloft::Result<void> restore_files();
    /// Writes a picture under a name and in a folder that were never used, deletes an old one, and returns its path.
    std::string add_picture();

    std::size_t good_saves = 0;
    std::size_t broken_saves = 0;
    std::size_t packs = 0;

private:
    struct File {
        std::string path;
        std::vector<std::string> versions;
    };

    void add_island();
    void save_one_of(std::size_t first, std::size_t end);

    support::TempFolder folder_;
    std::vector<File> files_;
    std::size_t first_of_island_ = 0;
    std::size_t pictures_ = 0;
    std::mt19937 random_{8};
};

}  // namespace soak
