#include <zip.h>

#include "pack/zip_faults.hpp"
#include "pack/zips.hpp"

namespace kitloft::test {
namespace {

using Listed = std::vector<std::tuple<std::string, std::uint64_t, std::uint64_t, std::uint32_t, std::uint16_t>>;

std::optional<Listed> listed_by_us(const std::string& archive) {
    const auto directory = support::zip_directory_of(archive);
    if (!directory) return std::nullopt;
    Listed listed;
    for (const detail::ZipEntry& entry : directory->entries) {
        listed.emplace_back(entry.name, entry.size_bytes, entry.packed_bytes, entry.crc, entry.method);
    }
    return listed;
}

Listed listed_by_libzip(const std::string& archive) {
    zip_t* zip =
        zip_open_from_source(zip_source_buffer_create(archive.data(), archive.size(), 0, nullptr), ZIP_RDONLY, nullptr);
    Listed listed;
    for (zip_stat_t stat; zip != nullptr && zip_stat_index(zip, listed.size(), ZIP_FL_ENC_GUESS, &stat) == 0;) {
        listed.emplace_back(stat.name, stat.size, stat.comp_size, stat.crc, stat.comp_method);
    }
    zip_discard(zip);
    return listed;
}

std::string unicode_path_field(const std::string& stands_for, const std::string& name) {
    std::string field{'u', 'p', static_cast<char>(5 + name.size()), 0, 1};
    const std::uint32_t crc = detail::add_to_crc(0, std::as_bytes(std::span{stands_for}));
    for (unsigned shift = 0; shift < 32; shift += 8) field += static_cast<char>(crc >> shift);
    return field + name;
}

TEST(ZipDirectory, ListsWhatLibzipDoes) {
    std::string dos_name;
    for (int code = 0x80; code <= 0xFF; ++code) dos_name += static_cast<char>(code);
    std::vector<RawEntry> entries{{dos_name, "dos"},
                                  {"\xE6\x97\xA5", "unflagged", deflated, sizes_follow_flag},
                                  {.name = "?.txt", .extra = unicode_path_field("?.txt", "\xE6\x97\xA5.txt")},
                                  {.name = "renamed.txt", .extra = unicode_path_field("?.txt", "old.txt")},
                                  {"folder/"}};
    // More than is read at once.
    for (unsigned i = 0; i < 300; ++i) entries.push_back({noise(200 + i, i, 26), noise(i, i, 3), deflated});
    for (const bool zip64 : {false, true}) {
        for (const std::string& comment : {std::string{}, std::string(UINT16_MAX, 'c')}) {
            const std::string archive = zip_of(entries, zip64, comment) + (comment.empty() ? "padding" : "");
            const std::optional<Listed> ours = listed_by_us(archive);
            ASSERT_THAT(ours, testing::Optional(testing::SizeIs(entries.size())));
            EXPECT_EQ(std::get<0>(ours->at(2)), "\xE6\x97\xA5.txt");
            // Some versions of libzip refuse the longest comment with ZIP64, or bytes after the end.
            EXPECT_TRUE(ours == listed_by_libzip(zip_of(entries, zip64)));
        }
    }
}

TEST(ZipDirectory, AnArchiveInsideACommentOrAnEntryIsNotTakenForTheWhole) {
    for (const std::string& inner : {zip_of({}), zip_of({{"inner"}})}) {
        EXPECT_THAT(listed_by_us(zip_of({{"a", inner}, {"b"}}, false, inner)), testing::Optional(testing::SizeIs(2)));
        EXPECT_EQ(listed_by_us(zip_of({{"a", inner}, {"b"}}).substr(0, 40 + inner.size())), std::nullopt);
    }
    EXPECT_THAT(listed_by_us(zip_of({})), testing::Optional(testing::IsEmpty()));
}

TEST(ZipDirectory, OddNamesAreWhatTheyHaveAlwaysBeen) {
    const std::vector<std::pair<std::string, std::string>> names{
        {"\xED\xA0\xBD\xED\xB8\x80", "\xED\xA0\xBD\xED\xB8\x80"},  // An emoji, from an old Java.
        {"\xC1\xAA\xCD\xA8", "\xC1\xAA\xCD\xA8"},                  // GBK that has the shape of UTF-8.
        {"Icon\r", "Icon\r"},
        {"\x01\x1F", "\xE2\x98\xBA\xE2\x96\xBC"},
        {"\x82\t\x7F", "\xC3\xA9\xE2\x97\x8B\xE2\x8C\x82"},
        {"\xC3", "\xE2\x94\x9C"}};
    for (const auto& [written, name] : names) {
        EXPECT_EQ(support::zip_directory_of(zip_of({{written}}))->entries.at(0).name, name);
    }
}

TEST(ZipDirectory, TheEndIsFoundBeforePaddingAndAmongManyFalseOnes) {
    std::string ends;
    for (int i = 0; i < 100; ++i) ends += zip_of({}) + zip_of({{"inner"}});
    for (const std::string& archive :
         {zip_of({{"a"}, {"b"}}, false, ends), zip_of({{"a"}, {"b"}}) + std::string(65'536, '\0')}) {
        EXPECT_THAT(listed_by_us(archive), testing::Optional(testing::SizeIs(2)));
    }
}

TEST(ZipDirectory, ManyEndsThatLeadToOneLongListAreRefused) {
    std::string archive = zip_of(std::vector<RawEntry>(1000, {"a"}));
    const std::string end = archive.substr(archive.size() - 22);
    for (int i = 0; i < 1000; ++i) archive += end;
    EXPECT_EQ(listed_by_us(archive), std::nullopt);
}

TEST(ZipDirectory, FieldsThatNothingNeedsMayBeWrong) {
    std::string archive = zip_of({{"a", "text"}}, true);
    archive[0] = 'X';                  // The local header's signature.
    archive[archive.size() - 26] = 2;  // The number of parts.
    const support::TempFolder folder;
    folder.write("a.zip", archive);
    Game game;
    game.mount(folder.text_path() + "/a.zip");
    EXPECT_EQ(game.text("a"), "text");
}

TEST(ZipDirectory, ACountThatHasWrappedAroundIsForgivenAndAWrongOneIsNot) {
    std::string archive = zip_of(std::vector<RawEntry>(65'537, {"a"}));
    EXPECT_THAT(listed_by_us(archive), testing::Optional(testing::SizeIs(65'537)));
    archive[archive.size() - 12] = 2;
    EXPECT_EQ(listed_by_us(archive), std::nullopt);
}

TEST(ZipDirectory, OneOfSeveralPartsIsRefusedAsThat) {
    std::string archive = zip_of({{"a"}});
    archive[archive.size() - 18] = 1;
    EXPECT_THAT(support::zip_directory_of(archive).error().message, testing::HasSubstr("several parts"));
}

TEST(ZipDirectory, NoChangedByteBreaksAPromise) {
    for (const bool zip64 : {false, true}) {
        const std::string whole =
            zip_of({{.name = "?", .extra = unicode_path_field("?", "\xC3\xA9")}, {"b", "b"}}, zip64, "c");
        ASSERT_EQ(support::zip_fault(whole), "");
        for (std::size_t at = 0; at < whole.size(); ++at) {
            for (const int value : {0, 1, 0x7F, 0xFF}) {
                std::string changed = whole;
                changed[at] = static_cast<char>(value);
                EXPECT_EQ(support::zip_fault(changed).value_or(""), "") << at << " set to " << value;
            }
        }
    }
}

}  // namespace
}  // namespace kitloft::test
