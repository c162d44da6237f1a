#include <algorithm>
#include <array>

#include <kitloft/core/type_id.hpp>

namespace kitloft::detail {
namespace {

/// Whether the name is of a type that no other binary can mean: in an anonymous namespace, unnamed, or a lambda.
bool is_private(std::string_view name) {
    static constexpr std::array<std::string_view, 7> marks{"{anonymous}", "(anonymous ", "`anonymous", "<unnamed",
                                                           "(unnamed ",   "<lambda",     "(lambda "};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return name.find(mark) != std::string_view::npos; });
}

}  // namespace

bool same_type_in_two_binaries(const TypeInfo& a, const TypeInfo& b) noexcept {
    // Within one binary the linker has already merged a type's records, so two records there are two types.
    return a.binary != b.binary && a.name == b.name && !is_private(a.name);
}

}  // namespace kitloft::detail
