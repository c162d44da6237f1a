#include "export/served_files.hpp"

#include <gmock/gmock.h>

#include <kitloft/core/detail/fnv.hpp>

#include "assets/web/fetch_index.hpp"
#include "core/files.hpp"
#include "pack/write_part.hpp"
#include "support/temp_folder.hpp"

namespace kitloft::test {
namespace {

TEST(ServedFiles, AreThoseOfThePackWithTheirCookedFilesAsTheIndexListsThem) {
    const support::TempFolder folder;
    folder.write("assets/far/a b.txt", "text");
    folder.write("assets/far/c.bin", "bytes");
    folder.write("assets/near.txt", "near");
    const auto cook = [](LoadContext&) { return std::vector{std::byte{'o'}, std::byte{'k'}}; };
    const PackOptions options{.cookers = {{.kind = "quick", .extensions = {"txt"}, .cook = cook}}};
    ASSERT_TRUE(detail::write_pack_part(folder.text_path("assets"), folder.text_path("far.zip"), options,
                                        [](std::string_view path) { return path.starts_with("far/"); }));
    ASSERT_TRUE(tool::write_served_files(folder.path("far.zip"), options.cookers, "art", folder.path("out")));

    const auto served = [&](const std::string& name) {
        return *detail::read_whole_file(folder.text_path("out/" + name), 999);
    };
    const std::vector<detail::FetchEntry> entries = *detail::read_fetch_index(served("art.index"));
    std::vector<std::string> found;
    for (const detail::FetchEntry& entry : entries) {
        const std::string path = detail::served_path("art", entry);
        EXPECT_EQ(detail::fnv1a_64(served(path)), entry.hash);
        EXPECT_EQ(served(path).size(), entry.size_bytes);
        found.push_back(path + '=' + served(path));
    }
    EXPECT_THAT(found, testing::ElementsAre("art.files/far/a b.txt=text", "art.cooked/far/a b.txt.quick=ok",
                                            "art.files/far/c.bin=bytes"));
}

}  // namespace
}  // namespace kitloft::test
