#include "fuzz/targets.hpp"
#include "reflect/fuzz_transfer.hpp"

namespace fuzz {

Outcome copied_entities(std::string_view input) {
    static const kitloft::Schema schema = caravan::caravan_schema();
    const reflect_test::Verdict verdict = caravan::try_copy(input, schema);
    return {verdict.accepted, verdict.fault};
}

Outcome deltas(std::string_view input) {
    static const kitloft::Schema schema = caravan::caravan_schema();
    const reflect_test::Verdict verdict = caravan::try_deltas(input, schema);
    return {verdict.accepted, verdict.fault};
}

}  // namespace fuzz
