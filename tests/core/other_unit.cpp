#include "other_unit.hpp"

struct Shared {};

namespace {
struct Private {};
}  // namespace

kitloft::TypeId shared_type_of_other_unit() {
    return kitloft::type_id<Shared>();
}

kitloft::TypeId private_type_of_other_unit() {
    return kitloft::type_id<Private>();
}
