#include <kitloft/scene/transform.hpp>

#include "core/files.hpp"
#include "save/incoming_world.hpp"

namespace kitloft {
namespace detail {
namespace {

/// Moves a value onto an entity, in place of any that it has, and runs no observers.
void put_quietly(State& state, Component& component, std::uint32_t index, void* from) noexcept {
    void* cell = find_cell(state, component, index);
    if (cell != nullptr) destroy(component.type, cell, 1);
    relocate(component.type, cell != nullptr ? cell : insert_cell(state, component, index), from, 1);
    if (component.watched) mark_changed(state, component, index, state.tick);
}

/// Leaves among the owners only those that had none.
void supply_missing(State& state, SuppliedValues& supplied) {
    Component& component = register_component(state, *supplied.maker.type);
    std::erase_if(supplied.owners, [&](std::uint32_t index) { return find_cell(state, component, index) != nullptr; });
    Cells made;
    made.reset(component.type, 1);
    for (const std::uint32_t index : supplied.owners) {
        supplied.maker.construct(made.at(0));
        put_quietly(state, component, index, made.at(0));
    }
}

/// A component that was not saved is new, and may need its type's own hook to be whole.
void run_added_hooks(World& world, const std::vector<SuppliedValues>& all) {
    State& state = full(store_of(world));
    const World::Loop loop{world};
    for (const SuppliedValues& supplied : all) {
        const Component& component = register_component(state, *supplied.maker.type);
        if (component.type.on_added == nullptr) continue;
        for (const std::uint32_t index : supplied.owners) {
            // Inside a loop no slot is used again, so an index still means the entity that was loaded.
            const Entity entity = entity_at(state, index);
            void* cell = world.alive(entity) ? find_cell(state, component, index) : nullptr;
            if (cell != nullptr) component.type.on_added(world, entity, cell);
        }
    }
}

void move_in(World& world, IncomingWorld& incoming) {
    State& state = full(store_of(world));
    replace_entities(state, incoming.entities);
    for (LooseValues& loose : incoming.loose) {
        Component& component = register_component(state, loose.values.type());
        for (std::size_t i = 0; i < loose.owners.size(); ++i) {
            put_quietly(state, component, loose.owners[i], loose.values.at(i));
        }
        loose.values.forget();
    }
    for (SuppliedValues& supplied : incoming.supplied) {
        if (!supplied.in_table) supply_missing(state, supplied);
    }
    for (auto& [description, value] : incoming.resources) {
        value.view() ? description->add(world, {}, std::move(value)) : description->remove(world, {});
    }
    world.remove_resource<UnknownValues>();
    if (!incoming.unknown_resources.values.empty()) world.set_resource(std::move(incoming.unknown_resources));

    run_added_hooks(world, incoming.supplied);
    update_transforms(world);
    notify(state, state.observers.on_restore, Entity{}, &world);
    sweep_observers(state);
}

/// `path` is empty for contents that are in no file.
Result<void> read_placed(std::string_view contents, std::string_view path, const Schema& schema,
                         const HandleLoader& loader, const LoadWorldOptions& options, IncomingWorld& into) {
    const Result<void> read =
        contents.size() > options.limit_bytes
            ? save_too_large(options.limit_bytes)
            : read_saved_world(contents, *SchemaAccess::state(schema), loader, options.keep_unknown, into);
    if (read) return {};
    Error error = read.error();
    std::string place{path};
    if (error.line != 0) place.append(path.empty() ? "line " : ":").append(std::to_string(error.line));
    if (!place.empty()) error.message.insert(0, place + ": ");
    error.file = path;
    return error;
}

}  // namespace
}  // namespace detail

Result<void> load_world(World& world, const Schema& schema, Assets& assets, std::string_view path,
                        const LoadWorldOptions& options, std::source_location where) {
    detail::expect_no_loop(detail::full(detail::store_of(world)), "load_world");
    detail::IncomingWorld incoming;
    {
        const Result<std::string> contents = detail::read_whole_file(path, options.limit_bytes);
        if (!contents) return contents.error();
        Result<void> read =
            detail::read_placed(*contents, path, schema, {.assets = &assets, .where = where}, options, incoming);
        if (!read) return read;
    }
    detail::move_in(world, incoming);
    return {};
}

Result<void> decode_world(World& world, const Schema& schema, Assets& assets, std::string_view contents,
                          const LoadWorldOptions& options, std::source_location where) {
    detail::expect_no_loop(detail::full(detail::store_of(world)), "decode_world");
    detail::IncomingWorld incoming;
    Result<void> read =
        detail::read_placed(contents, {}, schema, {.assets = &assets, .where = where}, options, incoming);
    if (read) detail::move_in(world, incoming);
    return read;
}

}  // namespace kitloft
