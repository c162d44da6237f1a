#include <memory>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/core.hpp>

namespace {

using namespace kitloft;

TEST(Result, HoldsAMoveOnlyValue) {
    Result<std::unique_ptr<int>> result = std::make_unique<int>(7);
    ASSERT_TRUE(result);
    const std::unique_ptr<int> taken = *std::move(result);
    EXPECT_EQ(*taken, 7);
}

TEST(Result, IsTrueWhenItsValueIsFalse) {
    const Result<bool> result = false;
    ASSERT_TRUE(result);
    EXPECT_FALSE(*result);
}

TEST(Result, KeepsTheErrorAndItsCode) {
    const Result<void> result = Error{"too wide", ErrorCode::over_limit};
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().message, "too wide");
    EXPECT_EQ(result.error().code, ErrorCode::over_limit);
}

TEST(ResultDeathTest, ReadingAMissingValueStopsWithTheError) {
    const Result<int> result = Error{"100% broken"};
    EXPECT_DEATH(static_cast<void>(*result), "100% broken");
}

TEST(Log, IsQuietBelowWarningsByDefault) {
    std::vector<std::string> lines;
    const Log log{.sink = [&](LogLevel, std::string_view line) { lines.emplace_back(line); }};
    log.write(LogLevel::info, "loaded");
    log.write(LogLevel::warning, "%s is miscased");
    EXPECT_EQ(lines, std::vector<std::string>{"%s is miscased"});
}

TEST(Rect, TouchingIsNotOverlapping) {
    EXPECT_FALSE(overlaps(Rect{0, 0, 2, 2}, Rect{2, 0, 2, 2}));
    EXPECT_TRUE(intersection(Rect{0, 0, 2, 2}, Rect{5, 0, 2, 2}).empty());
    EXPECT_EQ(intersection(Rect{0, 0, 2, 2}, Rect{1, 1, 2, 2}), (Rect{1, 1, 1, 1}));
}

TEST(Result, AnEmptyOptionalIsAValueAndNotAnError) {
    const kitloft::Result<std::optional<int>> result = std::nullopt;
    ASSERT_TRUE(result);
    EXPECT_EQ(*result, std::nullopt);
}

}  // namespace
