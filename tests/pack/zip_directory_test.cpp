// Games' paths depend on how an archive's list of entries is read, so these hold libzip to what it has always done.

#include "pack/zips.hpp"

namespace kitloft::test {
namespace {

Result<std::vector<std::string>> listed(const std::string& archive) {
    const support::TempFolder folder;
    folder.write("a.zip", archive);
    const auto opened = detail::ZipArchive::open(folder.text_path() + "/a.zip");
    if (!opened) return opened.error();
    std::vector<std::string> names;
    for (const detail::ZipEntry& entry : (*opened)->entries()) names.push_back(entry.name);
    return names;
}

std::vector<std::string> listed_names(const std::string& archive) {
    const Result<std::vector<std::string>> names = listed(archive);
    EXPECT_TRUE(names) << names.error().message;
    return names ? *names : std::vector<std::string>{};
}

std::string unicode_path_field(const std::string& stands_for, const std::string& name) {
    std::string field{'u', 'p', static_cast<char>(5 + name.size()), 0, 1};
    const std::uint32_t crc = detail::add_to_crc(0, std::as_bytes(std::span{stands_for}));
    for (unsigned shift = 0; shift < 32; shift += 8) field += static_cast<char>(crc >> shift);
    return field + name;
}

TEST(ZipDirectory, ALongListGivesEachNameInUtf8) {
    std::vector<RawEntry> entries{{"\x80\xFE", "dos"},
                                  {"\xE6\x97\xA5", "unflagged", deflated, sizes_follow_flag},
                                  {.name = "?.txt", .extra = unicode_path_field("?.txt", "\xE6\x97\xA5.txt")},
                                  {.name = "renamed.txt", .extra = unicode_path_field("?.txt", "old.txt")},
                                  {"folder/"}};
    std::vector<std::string> names{"\xC3\x87\xE2\x96\xA0", "\xE6\x97\xA5", "\xE6\x97\xA5.txt", "renamed.txt",
                                   "folder/"};
    // More than is read at once.
    for (unsigned i = 0; i < 300; ++i) {
        entries.push_back({names.emplace_back(noise(200 + i, i, 26)), noise(i, i, 3), deflated});
    }
    EXPECT_EQ(listed_names(zip_of(entries)), names);
    EXPECT_EQ(listed_names(zip_of(entries, true)), names);
    EXPECT_EQ(listed_names(zip_of(entries, false, std::string(UINT16_MAX, 'c'))), names);
    EXPECT_EQ(listed_names(zip_of(entries) + "padding"), names);
    EXPECT_EQ(listed_names(zip_of(entries, true) + "padding"), names);
    EXPECT_EQ(listed_names(zip_of(entries, true, std::string(UINT16_MAX, 'c'))), names);
}

TEST(ZipDirectory, AnArchiveInsideACommentOrAnEntryIsNotTakenForTheWhole) {
    for (const std::string& inner : {zip_of({}), zip_of({{"inner"}})}) {
        EXPECT_THAT(listed_names(zip_of({{"a", inner}, {"b"}}, false, inner)), testing::ElementsAre("a", "b"));
    }
    const std::string inner = zip_of({{"inner"}});
    EXPECT_FALSE(listed(zip_of({{"a", inner}, {"b"}}).substr(0, 40 + inner.size())));
    EXPECT_THAT(listed_names(zip_of({})), testing::IsEmpty());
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
        EXPECT_THAT(listed_names(zip_of({{written}})), testing::ElementsAre(name));
    }
}

TEST(ZipDirectory, TheEndIsFoundBeforePaddingAndAmongManyFalseOnes) {
    std::string ends;
    for (int i = 0; i < 100; ++i) ends += zip_of({}) + zip_of({{"inner"}});
    for (const std::string& archive :
         {zip_of({{"a"}, {"b"}}, false, ends), zip_of({{"a"}, {"b"}}) + std::string(65'536, '\0')}) {
        EXPECT_THAT(listed_names(archive), testing::ElementsAre("a", "b"));
    }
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
    EXPECT_EQ(listed_names(archive).size(), 65'537U);
    archive[archive.size() - 12] = 2;
    EXPECT_FALSE(listed(archive));
}

TEST(ZipDirectory, OneOfSeveralPartsIsRefusedAsThat) {
    std::string archive = zip_of({{"a"}});
    archive[archive.size() - 18] = 1;
    EXPECT_THAT(listed(archive).error().message, testing::HasSubstr("in one part"));
}

}  // namespace
}  // namespace kitloft::test
