#include "formats/files.hpp"
#include "pack/zips.hpp"
#include "tools/run_command.hpp"

namespace kitloft::test {
namespace {

using support::run_kitloft;

TEST(PackCommand, WritesAnArchiveAndTellsOfItOnStandardError) {
    const support::TempFolder folder;
    folder.write("assets/a.png", blank_png(4, 4));
    folder.write("assets/broken.png", "no picture");
    folder.write("assets/.hidden", "");
    const support::Outcome first = run_kitloft(folder, {"pack", "assets/", "-o", "out/game.zip", "--cook"});
    EXPECT_EQ(first.status, 0);
    EXPECT_EQ(first.out, "");
    EXPECT_THAT(first.err, AllOf(HasSubstr("[100%]"), HasSubstr("warning: broken.png: "), HasSubstr(".hidden"),
                                 HasSubstr("out/game.zip: 2 files and 1 cooked")));
    EXPECT_THAT(run_kitloft(folder, {"pack", "assets", "-o", "out/game.zip"}).err,
                HasSubstr("0 new or changed, 2 reused"));

    EXPECT_EQ(run_kitloft(folder, {"pack", "assets", "-o", "all.zip", "--all", "--quiet"}).err, "");
    EXPECT_THAT(names_in(folder.text_path("all.zip")), ElementsAre(".hidden", "a.png", "broken.png"));
}

TEST(PackCommand, CheckNamesAnEntryThatLeadsOutsideTheArchive) {
    const support::TempFolder folder;
    folder.write("mod.zip", zip_of({{"../up.png", blank_png(1, 1)}}));
    const support::Outcome checked = run_kitloft(folder, {"check", "mod.zip"});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, HasSubstr("../up.png"));
}

TEST(PackCommand, BadDataExitsWithOneAndBadUsageWithTwo) {
    const support::TempFolder folder;
    const support::Outcome missing = run_kitloft(folder, {"pack", "assets", "-o", "game.zip"});
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, StartsWith("assets: no such folder"));
    EXPECT_EQ(run_kitloft(folder, {"pack", "."}).status, 2);
}

}  // namespace
}  // namespace kitloft::test
