#include <gtest/gtest.h>

#include "other_unit.hpp"

namespace {

using kitloft::type_id;

struct Private {};

TEST(TypeId, NamesTheTypeEvenWhenIncomplete) {
    EXPECT_EQ(type_id<Shared>().name(), "Shared");
    EXPECT_TRUE(type_id<const Shared&>() == shared_type_of_other_unit());
    EXPECT_FALSE(type_id<Shared>() == type_id<Shared*>());
}

TEST(TypeId, SameNamedTypesInTwoAnonymousNamespacesAreTwo) {
    EXPECT_EQ(type_id<Private>().name(), private_type_of_other_unit().name());
    EXPECT_FALSE(type_id<Private>() == private_type_of_other_unit());
}

TEST(TypeId, SameNamedLocalTypesAreTwo) {
    kitloft::TypeId first;
    {
        struct Local {};
        first = type_id<Local>();
    }
    struct Local {};
    EXPECT_FALSE(first == type_id<Local>());
}

}  // namespace
