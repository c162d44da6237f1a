#pragma once

#include <cstdint>
#include <deque>
#include <source_location>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/save/saved_game.hpp>

#include "ecs/saved_world.hpp"
#include "save/save_format.hpp"
#include "save/schema_state.hpp"

namespace kitloft::detail {

/// Values of one type that are given to their entities one by one, after the tables are in place.
struct LooseValues {
    Cells values;
    std::vector<std::uint32_t> owners;
};

/// A component that the file lacks for these entities, and that one of theirs requires.
struct SuppliedValues {
    CellMaker maker{};
    std::vector<std::uint32_t> owners{};
    bool in_table = false;  ///< It is a column of their table already.
};

/// All of a saved game, read and checked, and as yet in no world.
struct IncomingWorld {
    SavedWorld entities;
    std::deque<LooseValues> loose;
    std::vector<SuppliedValues> supplied;
    std::vector<std::pair<const Description*, OwnedValue>> resources;  ///< An empty value removes the world's.
    UnknownValues unknown_resources;
};

/// Errors have their line, but no place in the message.
Result<void> read_saved_world(std::string_view contents, const SchemaState& schema, const HandleLoader& loader,
                              bool keep_unknown, IncomingWorld& into);

}  // namespace kitloft::detail
