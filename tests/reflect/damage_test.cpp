#include <csignal>

#include <gmock/gmock.h>

#include "core/files.hpp"
#include "support/temp_folder.hpp"
#include "village.hpp"

#if GTEST_HAS_DEATH_TEST && !defined(_WIN32)
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace reflect_test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class BadSave : public testing::Test {
protected:
    BadSave() {
        world.set_parent(world.spawn(Health{1, 2}), world.spawn(Stunned{3}));
        world.set_resource(Score{5});
        before = world_dump(world, schema);
    }

    Error load_error(std::string_view contents, const LoadWorldOptions& options = {}) {
        // A copy that ends where the contents do, so that reading past them is caught.
        const std::vector<char> exact(contents.begin(), contents.end());
        const Result<void> loaded = decode_world(world, schema, assets, {exact.data(), exact.size()}, options);
        EXPECT_FALSE(loaded) << contents;
        EXPECT_EQ(world_dump(world, schema), before);
        return loaded ? Error{} : loaded.error();
    }

    TestAssets assets;
    Schema schema = village_schema();
    World world;
    std::string before;
    std::string save = encoded(village(assets), schema);
};

TEST_F(BadSave, CutAtAnyByteIsRefusedAndTheWorldIsUntouched) {
    EXPECT_THAT(load_error("").message, HasSubstr("empty"));
    for (std::size_t kept = 1; kept < save.size(); ++kept) {
        ASSERT_THAT(load_error(std::string_view{save}.substr(0, kept)).message, HasSubstr("cut short")) << kept;
    }
}

TEST_F(BadSave, AFlippedBitAtAnyByteIsRefused) {
    for (std::size_t at = 0; at < save.size(); ++at) {
        std::string damaged = save;
        damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
        ASSERT_NE(load_error(damaged).message, "") << at;
    }
}

TEST_F(BadSave, ANewerFormatIsRefusedWhateverFollowsItsFirstLine) {
    const Error error = load_error("{\"kitloft\":\"saved world\",\"format\":3,\"packed\":true}\n\x01\x02\xff");
    EXPECT_EQ(error.code, ErrorCode::unsupported);
    EXPECT_THAT(error.message, HasSubstr("has format 3, and this game reads up to 2"));
}

TEST_F(BadSave, AnotherKindOfFileIsNamedAsSuch) {
    EXPECT_THAT(load_error("\x89PNG\r\n\x1a\n").message, HasSubstr("not a saved game"));
    EXPECT_THAT(load_error("{\"entities\": []}\n").message, HasSubstr("not a saved game"));
    EXPECT_THAT(load_error("\xff\xfe{").message, HasSubstr("UTF-16"));
}

TEST_F(BadSave, AMistakeInAnEditedFileIsNamedAndTheWorldIsUntouched) {
    const std::string deep = std::string(300, '[') + std::string(300, ']');
    const std::vector<std::array<std::string_view, 3>> mistakes{
        {R"("points":7)", R"("points":7.5)", "Health.points: expected a whole number from -2147483648 to 2147483647"},
        {R"("byte":200)", R"("byte":256)", "from 0 to 255, but found the number 256"},
        {R"("most":18446744073709551615)", R"("most":18446744073709551616)", "from 0 to 18446744073709551615"},
        {R"("single":"-inf")", R"("single":1e39)", "a number that fits in a float"},
        {R"("twice":0.1)", R"("twice":"0,1")", "expected a number such as 1.5"},
        {R"("twice":0.1)", R"("twice":0,1)", "this is not JSON"},
        {R"("twice":0.1)", R"("twice":1e999)", "number overflow"},
        {R"("twice":0.1)", R"("twice":0.1,"twice":0.2)", R"("twice" is given twice)"},
        {R"("count":3)", R"("count":null)", "Bag.items[0].count: expected"},
        {R"("pair":[-1,1])", R"("pair":[-1])", "expected a list of 2, but found a list of 1"},
        {"#ff8000c8", "#ff80", "expected a colour"},
        {R"("friend":"2v1")", R"("friend":2)", "expected an entity"},
        {R"("coins":42)", R"("coins":"42")", "Score.coins: expected"},
        {"[true,false]", deep, "nested over 256 deep"},
        {R"("slots":5)", R"("slots":2000000000)", "cannot hold as many slots"},
        {R"("slots":5)", R"("slots":6)", "neither in a table nor free"},
        {R"("rows":1)", R"("rows":2000000000)", "more rows than"},
        {R"(["3v1",{"i)", R"(["2v1",{"i)", "given twice"},
        {R"(["3v1",{"frames)", R"(["3v2",{"frames)", "not an entity of an earlier table"},
        {R"("free":["1v2"])", R"("free":["1v2","1v2"])", "given twice"},
        {R"("children":["3v1"])", R"("children":["2v1"])", "its own ancestor"},
        {R"("children":["3v1"])", R"("children":["4v1"])", "two parents"},
        {R"(["Chief",)", R"(["Health",)", "has Health twice"},
        {R"(["Chief",)", R"(["Chef",)", "names no component"},
        {R"("Chief","version":1)", R"("Chief","version":0)", "lacks its name or version"},
        {R"({"free")", R"({"freed")", "expected the start of a section"},
    };
    for (const auto& [right, wrong, message] : mistakes) {
        const std::string file = edited(save, right, wrong);
        const Error error = load_error(file);
        EXPECT_THAT(error.message, AllOf(StartsWith("line " + std::to_string(error.line) + ": "), HasSubstr(message)));
    }
}

TEST_F(BadSave, AnErrorNamesTheFileAndLine) {
    const support::TempFolder folder;
    folder.write("one.save", edited(save, R"("points":7)", R"("points":true)"));
    const Error error = load_world(world, schema, assets, folder.text_path("one.save")).error();
    const auto line =
        std::count(save.begin(), save.begin() + static_cast<std::ptrdiff_t>(save.find(R"("points":7)")), '\n');
    EXPECT_EQ(error.line, line + 1);
    EXPECT_EQ(error.file, folder.text_path("one.save"));
    EXPECT_THAT(error.message, StartsWith(error.file + ":" + std::to_string(line + 1) + ": entity 2v1: Health.points"));
    EXPECT_THAT(failure(load_world(world, schema, assets, folder.text_path())), HasSubstr("folder"));
}

TEST_F(BadSave, OverTheLimitIsNeitherSavedNorLoaded) {
    EXPECT_EQ(load_error(save, {.limit_bytes = save.size() - 1}).code, ErrorCode::over_limit);
    EXPECT_EQ(encode_world(village(assets), schema, {.limit_bytes = save.size() - 1}).error().code,
              ErrorCode::over_limit);
    EXPECT_TRUE(encode_world(village(assets), schema, {.limit_bytes = save.size()}));
    EXPECT_TRUE(decode_world(world, schema, assets, save, {.limit_bytes = save.size()}));
}

TEST_F(BadSave, AByteOrderMarkAndOtherLineEndsAreNoDamage) {
    std::string resaved = "\xef\xbb\xbf";
    for (const char letter : save + "\n\n") resaved += letter == '\n' ? std::string{"\r\n"} : std::string{letter};
    ASSERT_EQ(failure(decode_world(world, schema, assets, resaved)), "");
    EXPECT_EQ(encoded(world, schema), save);
}

TEST_F(BadSave, MutationsPastTheChecksumBreakNoPromise) {
    expect_mutations_to_be_harmless(save, schema, Schema::make_empty());
}

#if KITLOFT_EXCEPTIONS
TEST_F(BadSave, AHookThatThrowsLeavesTheWorldUntouched) {
    schema.resource<Score>("Score").migrate(2, [](SavedFields&, Score&) -> Result<void> { throw std::bad_cast{}; });
    EXPECT_THROW(static_cast<void>(decode_world(world, schema, assets, save)), std::bad_cast);
    EXPECT_EQ(world_dump(world, schema), before);
}
#endif

class SaveFile : public BadSave {
protected:
    SaveFile() {
        EXPECT_EQ(failure(save_world(world, schema, path)), "");
        // Long enough to be written in several pieces.
        for (int i = 0; i < 8; ++i) large.spawn(Label{std::string(100'000, 'x')});
    }

    std::string on_disk() {
        World loaded;
        EXPECT_EQ(failure(load_world(loaded, schema, assets, path)), "");
        return world_dump(loaded, schema);
    }

    [[nodiscard]] std::ptrdiff_t files() const {
        return std::distance(std::filesystem::directory_iterator{folder.path()}, {});
    }

    support::TempFolder folder;
    std::string path = folder.text_path("game.save");
    World large;
};

TEST_F(SaveFile, StoppedByAnErrorLeavesTheOldOneAndNoOtherFile) {
    EXPECT_THAT(failure(save_world(large, schema, path, {.limit_bytes = 700'000})), StartsWith(path + ": not saved: "));
    EXPECT_EQ(on_disk(), before);
    EXPECT_EQ(files(), 1);
}

TEST_F(SaveFile, StoppedByAnotherWriterIsRefusedAndSpoilsNeither) {
    detail::AtomicFile other{path};
    other.write("not yet");
    other.seek(0);
    EXPECT_EQ(save_world(large, schema, path).error().code, ErrorCode::io);
    EXPECT_EQ(on_disk(), before);
    other.write(save);
    ASSERT_EQ(failure(other.commit()), "");
    EXPECT_EQ(on_disk(), world_dump(village(assets), schema));
}

TEST_F(SaveFile, StoppedByAPathThatIsNoFileSaysSo) {
    EXPECT_THAT(failure(save_world(world, schema, folder.text_path())), HasSubstr("folder"));
    EXPECT_EQ(save_world(world, schema, path + "/below").error().code, ErrorCode::io);
    EXPECT_EQ(on_disk(), before);
}

#if GTEST_HAS_DEATH_TEST && !defined(_WIN32)

/// Runs `work` in a child process, which then ends with what that returns.
template <class Work>
pid_t start_child(Work work) {
    const pid_t child = fork();
    if (child == 0) std::_Exit(work());
    return child;
}

int status_of(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

struct KillsWhenWritten {};
struct FatalComponent {
    KillsWhenWritten part{};
};

TEST_F(SaveFile, StoppedByAKillHalfWayLeavesTheOldOneWhole) {
    schema.component<FatalComponent>("Bomb").field("fuse", &FatalComponent::part);
    schema.text<KillsWhenWritten>([](const KillsWhenWritten&) { return std::to_string(std::raise(SIGKILL)); },
                                  [](std::string_view, KillsWhenWritten&) { return Result<void>{}; });
    const Entity fatal = large.spawn(FatalComponent{});
    EXPECT_TRUE(testing::KilledBySignal{SIGKILL}(
        status_of(start_child([&] { return save_world(large, schema, path) ? 0 : 1; }))));
    EXPECT_GT(std::filesystem::file_size(path + ".writing"), 500'000U);
    EXPECT_EQ(on_disk(), before);

    large.despawn(fatal);
    ASSERT_EQ(failure(save_world(village(assets), schema, path)), "");
    EXPECT_EQ(on_disk(), world_dump(village(assets), schema));
    EXPECT_EQ(files(), 1);
}

TEST_F(SaveFile, StoppedByAKillAtAnyByteLeavesTheOldOneWhole) {
    const World other = village(assets);
    for (rlim_t written = 0; written < save.size(); written += 1 + (save.size() - written) / 4) {
        const pid_t child = start_child([&] {
            // The system raises this signal at the first write past the limit.
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            const rlimit limit{written, written};
            setrlimit(RLIMIT_FSIZE, &limit);
            return save_world(other, schema, path) ? 0 : 1;
        });
        EXPECT_TRUE(testing::KilledBySignal{SIGKILL}(status_of(child))) << written;
        EXPECT_EQ(std::filesystem::file_size(path + ".writing"), written);
        EXPECT_EQ(on_disk(), before);
    }
}

TEST_F(SaveFile, IsReplacedInOneStepAndNeverWrittenInPlace) {
    const std::string old_file = folder.text_path("old.save");
    std::filesystem::create_hard_link(path, old_file);
    ASSERT_EQ(failure(save_world(village(assets), schema, path)), "");
    EXPECT_EQ(*detail::read_whole_file(path, 1U << 20U), save);
    EXPECT_EQ(*detail::read_whole_file(old_file, 1U << 20U), encoded(world, schema));
}

TEST_F(SaveFile, StoppedByAFullDiskLeavesTheOldOneWhole) {
    for (const rlim_t room : {0, 100, 500'000, 800'000}) {
        const pid_t child = start_child([&] {
            // Writes past this limit fall short and then fail, as they do on a full disk.
            const rlimit limit{room, room};
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &limit);
            const Result<void> saved = save_world(large, schema, path);
            return !saved && saved.error().code == ErrorCode::io && saved.error().file == path ? 0 : 1;
        });
        EXPECT_EQ(status_of(child), 0) << room;
        EXPECT_EQ(on_disk(), before);
        EXPECT_EQ(files(), 1);
    }
}

TEST_F(SaveFile, KeepsItsLinkAndItsPermissions) {
    namespace fs = std::filesystem;
    fs::create_symlink(path, folder.path("link.save"));
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    ASSERT_EQ(failure(save_world(village(assets), schema, folder.text_path("link.save"))), "");
    EXPECT_TRUE(fs::is_symlink(folder.path("link.save")));
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(on_disk(), world_dump(village(assets), schema));
}

#endif

}  // namespace
}  // namespace reflect_test
