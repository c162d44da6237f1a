#include "assets/web/fetch_source.hpp"

#include <chrono>
#include <deque>
#include <map>

#include <kitloft/core/detail/fnv.hpp>

#include "assets/rig.hpp"
#include "assets/web/fetch_index.hpp"

namespace kitloft::test {
namespace {

using detail::FetchEntry;
using detail::HttpResponse;

/// Answers from a table, after any statuses that the test has lined up.
struct MockServer final : detail::HttpClient {
    struct Request final : detail::HttpRequest {
        explicit Request(HttpResponse given) : response(std::move(given)) {}
        std::optional<HttpResponse> poll() override { return response; }
        HttpResponse response;
    };

    std::unique_ptr<detail::HttpRequest> begin(const std::string& url, std::uint64_t limit_bytes,
                                               std::chrono::milliseconds delay) override {
        delays.push_back(delay.count());
        return std::make_unique<Request>(get(url, limit_bytes));
    }

    HttpResponse get(const std::string& url, std::uint64_t limit_bytes) override {
        asked.push_back(url.substr(0, url.find('?')));
        if (!statuses.empty()) {
            const int status = statuses.front();
            statuses.pop_front();
            return {status, ""};
        }
        const auto found = bodies.find(url);
        if (found == bodies.end()) return {404, ""};
        return found->second.size() <= limit_bytes ? HttpResponse{200, found->second} : HttpResponse{200};
    }

    std::map<std::string, std::string> bodies;
    std::deque<int> statuses;
    Strings asked;
    std::vector<std::int64_t> delays;
};

class Fetching : public testing::Test {
protected:
    std::string& serve(const std::string& path, std::string_view contents, const std::string& kind = {}) {
        entries.push_back({path, kind, contents.size(), detail::fnv1a_64(contents)});
        return server.bodies[detail::served_url("my art", entries.back())] = detail::served_bytes(contents);
    }
    void mount(std::shared_ptr<Source> downloaded = nullptr) {
        const std::string index = detail::write_fetch_index(entries);
        ASSERT_TRUE(assets.mount(detail::fetch_source("my art", index, std::move(downloaded), std::move(client))));
    }
    template <class T = Note>
    Handle<T> fetch(std::string_view path) {
        Handle<T> handle = assets.load<T>(path);
        rig.update_until([this] { return assets.stats().loading == 0; });
        return handle;
    }

    Rig rig{{.workers = 0}};
    Assets& assets = rig.assets;
    std::unique_ptr<MockServer> client = std::make_unique<MockServer>();
    MockServer& server = *client;
    std::vector<FetchEntry> entries;
};

TEST_F(Fetching, EscapesNamesAndSharesFoldersWithTheDownloadedPack) {
    serve("maps/C#4 100%?é\n.txt", "read ../near");
    serve("maps/deep/empty", "");
    const auto pack = std::make_shared<MemorySource>();
    pack->write("near", "near");
    pack->write("maps/start", "start");
    mount(pack);
    EXPECT_THAT(*assets.files(), ElementsAre("maps/C#4 100%?é\n.txt", "maps/deep/empty", "maps/start", "near"));
    EXPECT_EQ(fetch("maps/C#4 100%?é\n.txt")->text, "near");
    EXPECT_EQ(fetch("maps/start")->text, "start");
    EXPECT_TRUE(assets.load_now<Note>("maps/deep/empty").ready());
    EXPECT_EQ(code_of(fetch("maps/none")), ErrorCode::not_found);
    EXPECT_THAT(server.asked,
                ElementsAre("my%20art.files/maps/C%234%20100%25%3F%C3%A9%0A.txt", "my%20art.files/maps/deep/empty"));
}

TEST_F(Fetching, GetsOnlyTheCookedFileForALoaderThatTakesIt) {
    serve("a", "original");
    serve("a", "quick", "image");
    serve("b", "\xef\xbb\xbfmarked");
    mount();
    assets.add_loader<std::size_t>([](LoadContext& in) { return in.cooked().size() * 100 + in.bytes().size(); },
                                   {.cooked = "image"});
    EXPECT_EQ(*fetch<std::size_t>("a"), 500U);
    EXPECT_EQ(*fetch<std::size_t>("b"), 9U);
    assets.free_unused();
    EXPECT_EQ(*assets.load_now<std::size_t>("a"), 500U);
    EXPECT_THAT(server.asked, ElementsAre("my%20art.cooked/a.image", "my%20art.files/b", "my%20art.cooked/a.image"));
}

TEST_F(Fetching, RefusesAFileThatIsMissingOrNotTheOneExported) {
    serve("gone", "x");
    server.bodies.clear();
    serve("other", "abc") = "abd";
    serve("longer", "abc") = "<html>a page for every address</html>";
    serve("shorter", "abc") = "";
    mount();
    EXPECT_THAT(message_of(fetch("gone")), AllOf(HasSubstr("my%20art.files/gone"), HasSubstr("no such file")));
    for (const char* name : {"other", "longer", "shorter"}) {
        EXPECT_THAT(message_of(fetch(name)), HasSubstr("not the file that was exported")) << name;
    }
    EXPECT_EQ(server.asked.size(), 4U);
}

TEST_F(Fetching, TriesAgainAfterAnOutageAndOnceMoreWhenAskedToReload) {
    serve("a", "a");
    serve("b", "b");
    mount();
    server.statuses = {0, 503, 429};
    EXPECT_EQ(fetch("a")->text, "a");
    EXPECT_THAT(server.delays, ElementsAre(0, 500, 1000, 2000));

    server.statuses = {0, 0, 0, 0};
    const auto b = fetch("b");
    EXPECT_THAT(message_of(b), HasSubstr("did not answer"));
    rig.reload_and_wait();
    EXPECT_EQ(b->text, "b");
}

TEST(FetchIndex, OneThatIsDamagedIsRefusedWithItsLine) {
    EXPECT_FALSE(detail::read_fetch_index(""));
    EXPECT_EQ(detail::read_fetch_index("kitloft index 1\r\n1 2 - a\r\n")->at(0).path, "a");
    for (const char* line : {"", "1", "1 2 -", "x 2 - a", "-1 2 - a", "1 2 - a%2", "1 2 - a%zz", "1 2 - ../a",
                             "1 2 - /a", "1 2 - a//b", "1 2 a/b c", "99999999999999999999 2 - a"}) {
        const auto read = detail::read_fetch_index(std::string{"kitloft index 1\n1 2 - a\n"} + line + '\n');
        ASSERT_FALSE(read) << line;
        EXPECT_EQ(read.error().line, 3) << line;
    }
}

}  // namespace
}  // namespace kitloft::test
