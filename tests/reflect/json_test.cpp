// The JSON tree, parser and printer, which reflect shares with formats and the kitloft command.

#include <limits>

#include <gmock/gmock.h>

#include "json/parse.hpp"
#include "json/print.hpp"
#include "support/memory_cap.hpp"

namespace kitloft::detail {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Node parse_or_fail(std::string_view text, const JsonOptions& options = {}) {
    Node root;
    EXPECT_TRUE(parse_json(text, root, options)) << text;
    return root;
}

Error parse_error(std::string_view text, const JsonOptions& options = {}) {
    Node root;
    const Result<void> parsed = parse_json(text, root, options);
    return parsed ? Error{"it parsed"} : parsed.error();
}

std::string printed(const Node& value, JsonLayout layout) {
    std::string text;
    print_json(value, text, layout);
    return text;
}

TEST(Json, KeepsItsOrderAndIsPrintedForDiffs) {
    const Node json = parse_or_fail(R"({"b":[1,2.5,"x"],"a":{"deep":[{}],"none":[]}})");
    EXPECT_EQ(
        printed(json, JsonLayout::readable),
        "{\n  \"b\": [1, 2.5, \"x\"],\n  \"a\": {\n    \"deep\": [\n      {}\n    ],\n    \"none\": []\n  }\n}\n");
    EXPECT_EQ(json, parse_or_fail(R"({"a":{"none":[],"deep":[{}]},"b":[1.0,2.5,"x"]})"));
    EXPECT_NE(parse_or_fail("9007199254740993"), parse_or_fail("9007199254740992"));
}

TEST(Json, StrictParsingRefusesWhatRelaxedParsingKeeps) {
    const std::string_view twice = "{\"a\":1,\n\"a\":2}";
    const std::string_view zero{"1\0junk", 6};
    EXPECT_THAT(parse_error(twice).message, HasSubstr("given twice"));
    EXPECT_EQ(parse_error(twice).line, 2);
    EXPECT_THAT(parse_error(zero).message, HasSubstr("zero byte"));
    EXPECT_EQ(printed(parse_or_fail(twice, {.strict = false}), JsonLayout::compact), R"({"a":1,"a":2})");
    EXPECT_EQ(parse_or_fail(zero, {.strict = false}).integer, 1);
    EXPECT_EQ(parse_error({}).code, ErrorCode::bad_data);
}

TEST(Json, ACommentOrATrailingCommaIsNamedWithItsLine) {
    for (const char* text : {"{\"a\": \"//\",\n// note\n\"b\": 2}", "[1,\n/* a\nnote */ 2]", "{}\n// note"}) {
        EXPECT_THAT(parse_error(text).message, HasSubstr("a comment")) << text;
        EXPECT_EQ(parse_error(text).line, 2) << text;
    }
    for (const char* text : {"[\",]\",\n2,\n\n]", "{\"a\":\n1,\n}"}) {
        EXPECT_THAT(parse_error(text, {.strict = false}).message, HasSubstr("a trailing comma")) << text;
        EXPECT_EQ(parse_error(text).line, 2) << text;
    }
    EXPECT_EQ(parse_error("[1 2,\n// note\n]").line, 1);
}

TEST(Json, ATreeOutOfAllProportionToItsTextIsRefused) {
    std::string text = "[0";
    constexpr int count = sizeof(void*) == 8 ? 800'000 : 1'400'000;
    for (int i = 0; i < count; ++i) text += ",0";
    const support::MemoryCap cap{160};
    const Error error = parse_error(text + "]");
    EXPECT_EQ(error.code, ErrorCode::over_limit);
    EXPECT_THAT(error.message, HasSubstr("limit of 134217728 bytes"));
}

TEST(Json, NestingIsLimitedToExactlyTheDepthGiven) {
    EXPECT_EQ(parse_or_fail("[{\"a\":1}]", {.max_depth = 2}).children.size(), 1U);
    const Error error = parse_error("[{\"a\":\n[]}]", {.max_depth = 2});
    EXPECT_EQ(error.code, ErrorCode::over_limit);
    EXPECT_EQ(error.line, 2);
    EXPECT_EQ(parse_or_fail(std::string(300, '[') + std::string(300, ']'), {.max_depth = 300}).kind, Node::Kind::array);
}

TEST(Json, ANamedArrayPacksIts32BitNumbers) {
    const Node root = parse_or_fail(R"({"data":[1,2.0,-1,4294967295,4294967296,0.5],"other":[3]})",
                                    {.integers_as_numbers = true, .packed_array_name = "data"});
    const Node& data = *root.find("data");
    EXPECT_THAT(data.packed(), ElementsAre(1, 2, UINT32_MAX, UINT32_MAX));
    EXPECT_EQ(printed(data, JsonLayout::compact), "[4294967296,0.5]");
    EXPECT_EQ(root.find("other")->children.at(0).kind, Node::Kind::number);
    EXPECT_TRUE(parse_or_fail("[1]").packed().empty());
}

TEST(Json, AReusedTreeKeepsNothingOfItsOldContents) {
    Node root = parse_or_fail(R"({"data":[1,2],"b":{"c":"text"},"d":null})", {.packed_array_name = "data"});
    EXPECT_TRUE(root.member("d") != nullptr && root.find("d") == nullptr);
    ASSERT_TRUE(parse_json("[[],\n7]", root));
    EXPECT_EQ(root, parse_or_fail("[[],7]"));
    EXPECT_EQ(root.children[1].name, "");
    EXPECT_EQ(root.children[1].line, 2);
}

TEST(Json, InterchangeTextKeepsNumbersApartFromIntegersAndIsAlwaysValid) {
    Node list{Node::Kind::array};
    for (const double number : {0.0, -0.0, 1.0, 1e5, 0.0001, 1e-5, 1e15, std::numeric_limits<double>::infinity()}) {
        list.add({}, json_number(number));
    }
    list.add({}, json_integer(1));
    list.add({}, json_text("a\xff\b\x1b"));
    EXPECT_EQ(printed(list, JsonLayout::interchange),
              "[0.0,-0.0,1.0,100000.0,0.0001,1e-05,1e+15,null,1,\"a\xef\xbf\xbd\\b\\u001b\"]");
}

// Every value of a file has a node, so its size decides how much memory reading takes.
static_assert(sizeof(Node) <= 24 + 2 * sizeof(std::string) + sizeof(std::vector<Node>));

}  // namespace
}  // namespace kitloft::detail
