// --clip and --at.

#include <nlohmann/json.hpp>

#include "formats/files.hpp"
#include "tools/run_command.hpp"

namespace kitloft::test {
namespace {

struct PoseOptions : testing::Test {
    static constexpr const char* ranger = KITLOFT_SOURCE_DIR "/examples/forest/assets/ranger.glb";

    [[nodiscard]] support::Outcome run(const std::string& command, std::vector<std::string> options) const {
        options.insert(options.begin(), {command, ranger});
        return support::run_kitloft(folder, options);
    }

    [[nodiscard]] nlohmann::json facts(std::vector<std::string> options) const {
        options.emplace_back("--json");
        return nlohmann::json::parse(run("inspect", options).out);
    }

    [[nodiscard]] std::string picture(const std::string& command, std::vector<std::string> options) const {
        options.insert(options.end(), {command == "view" ? "--screenshot" : "-o", "out.png"});
        EXPECT_EQ(run(command, options).status, 0);
        return support::run_kitloft(folder, {"inspect", "out.png"}).out;
    }

    support::TempFolder folder;
};

TEST_F(PoseOptions, InspectNamesClipsAndJointsAndBoundsAPose) {
    const nlohmann::json rest = facts({});
    EXPECT_EQ(rest["joints"], 17);
    EXPECT_EQ(rest["joint_names"][0], "hips");
    EXPECT_EQ(rest["clip_names"], nlohmann::json::array({"idle", "walk", "run", "wave"}));
    const nlohmann::json waving = facts({"--clip", "wave", "--at", "0.8"});
    EXPECT_GT(waving["max"][0].get<double>(), rest["max"][0].get<double>() + 0.2);
    EXPECT_EQ(facts({"--clip", "3", "--at", "0.8"}), waving);
    EXPECT_EQ(facts({"--at", "1"}), facts({"--clip", "idle", "--at", "1"}));
}

TEST_F(PoseOptions, AClipThatIsNotThereIsBadUsageAndTheOthersAreListed) {
    for (const support::Outcome& outcome :
         {run("inspect", {"--clip", "4"}), run("render", {"--clip", "fly", "-o", "out.png"}),
          run("view", {"--clip", "-1", "--frames", "1"})}) {
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(R"(It has: 0 "idle", 1 "walk", 2 "run", 3 "wave".)"));
    }
    folder.write("a.png", blank_png(1, 1));
    EXPECT_EQ(support::run_kitloft(folder, {"inspect", "a.png", "--at", "1"}).status, 2);
}

TEST_F(PoseOptions, RenderDrawsThePoseAndViewPlaysUnlessGivenATime) {
    EXPECT_NE(picture("render", {"--clip", "run", "--at", "0.1"}), picture("render", {"--clip", "run", "--at", "0.4"}));
    EXPECT_NE(picture("view", {"--frames", "2"}), picture("view", {"--frames", "4"}));
    EXPECT_EQ(picture("view", {"--frames", "2", "--at", "1"}), picture("view", {"--frames", "4", "--at", "1"}));
}

}  // namespace
}  // namespace kitloft::test
