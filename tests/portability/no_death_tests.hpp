#pragma once

// For a system on which a test cannot start a process. The statement is compiled, and not run.
#define EXPECT_DEATH(statement, pattern) GTEST_UNSUPPORTED_DEATH_TEST(statement, "", )
