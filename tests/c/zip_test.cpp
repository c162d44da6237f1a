#include <zip.h>

#include "c/cache.hpp"

namespace {

void write_one_file_zip(const std::string& path, const char* name, std::string_view contents) {
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    ASSERT_NE(archive, nullptr);
    ASSERT_GE(zip_file_add(archive, name, zip_source_buffer(archive, contents.data(), contents.size(), 0), 0), 0);
    ASSERT_EQ(zip_close(archive), 0);
}

TEST(CZip, AStreamPlaysOnFromItsBytesUntilItHasClosed) {
    struct Played {
        std::vector<std::string> at_close;
    } played;
    KitloftLoader music{};
    music.struct_size = sizeof music;
    music.type = "Music";
    music.user = &played;
    music.load = [](KitloftFile* file, void*) -> void* {
        kitloft_file_keep(file);
        return new std::string_view{reinterpret_cast<const char*>(file->bytes), file->size};
    };
    music.free_asset = [](void* stream, void* user) {
        static_cast<Played*>(user)->at_close.emplace_back(*static_cast<std::string_view*>(stream));
        delete static_cast<std::string_view*>(stream);
    };
    music.swap = [](void* stream, void* fresh, void*) {
        static_cast<std::string_view*>(stream)->swap(*static_cast<std::string_view*>(fresh));
    };
    CCache cache;
    cache.add(music);
    const std::string tune(5000, 'a');
    const std::string remix(5000, 'b');
    write_one_file_zip(cache.folder.text_path("game.zip"), "music/tune.ogg", tune);
    write_one_file_zip(cache.folder.text_path("mod.zip"), "music/tune.ogg", remix);
    ASSERT_EQ(kitloft_mount_zip(cache, cache.folder.text_path("game.zip").c_str()), KITLOFT_OK);

    const KitloftHandle handle = kitloft_load_now(cache, "Music", "music/tune.ogg");
    const auto* stream = static_cast<const std::string_view*>(kitloft_get(cache, handle));
    ASSERT_NE(stream, nullptr) << kitloft_error(cache, handle);
    kitloft_free_unused(cache);
    EXPECT_EQ(*stream, tune);

    ASSERT_EQ(kitloft_mount_zip(cache, cache.folder.text_path("mod.zip").c_str()), KITLOFT_OK);
    kitloft_reload_changed(cache);
    kitloft_wait(cache);
    EXPECT_EQ(*stream, remix);
    kitloft_free_all(cache);
    EXPECT_THAT(played.at_close, testing::ElementsAre(tune, remix));
}

TEST(CZip, AMissingOrBrokenArchiveIsNamed) {
    CCache cache;
    EXPECT_EQ(kitloft_mount_zip(cache, cache.folder.text_path("gone.zip").c_str()), KITLOFT_NOT_FOUND);
    cache.folder.write("broken.zip", "not an archive");
    EXPECT_EQ(kitloft_mount_zip(cache, cache.folder.text_path("broken.zip").c_str()), KITLOFT_FAILED);
    EXPECT_THAT(kitloft_last_error(cache), testing::HasSubstr("broken.zip"));
}

}  // namespace
