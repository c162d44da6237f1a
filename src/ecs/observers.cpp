#include "observers.hpp"

#include <algorithm>

#include <kitloft/core/detail/stop.hpp>

#include "state.hpp"

namespace kitloft::detail {
namespace {

constexpr unsigned max_nesting = 256;

template <class Visit>
void each_list(State& state, Visit visit) {
    visit(state.observers.on_reparent);
    visit(state.observers.on_restore);
    for (const auto& component : state.components) {
        visit(component->on_add);
        visit(component->on_replace);
        visit(component->on_remove);
        visit(component->on_event);
    }
    for (const auto& relation : state.relations.types) {
        visit(relation->on_relate);
        visit(relation->on_unrelate);
    }
}

ObserverList& list_for(State& state, FullComponent& component, ObserverKind kind) noexcept {
    if (kind == ObserverKind::relate) return relation_of(state, component).on_relate;
    if (kind == ObserverKind::unrelate) return relation_of(state, component).on_unrelate;
    if (kind == ObserverKind::event) return component.on_event;
    if (kind == ObserverKind::replace) return component.on_replace;
    return kind == ObserverKind::add ? component.on_add : component.on_remove;
}

}  // namespace

// The list may grow during the call, so `observer` is not touched once that starts.
void run_observer(State& state, const Observer& observer, Entity entity, void* subject, std::string_view type) {
    if (observer.id == 0) return;
    if (++state.observers.nesting > max_nesting) {
        const std::string_view before_type = entity ? " and its " : "event ";
        stop({"observers are nested over 256 deep, at ", entity ? "entity " + to_string(entity) : "",
              type.empty() ? "" : before_type, type,
              ".\nLook for one that causes itself. To end a long chain, use parents, or queue the work in Commands."});
    }
    const OnExit done{[&state] { --state.observers.nesting; }};
    observer.call.call(observer.call.callable.get(), entity, subject);
}

void notify_of_value(State& state, const ObserverList& list, const Component& component, Entity entity, void* cell) {
    // NOLINTNEXTLINE(modernize-loop-convert): an observer may add another, which moves the list.
    for (std::size_t i = 0, count = list.size(); i < count; ++i) {
        // An earlier observer may have removed this value. If it added another, that one's observers have run.
        if (!is_alive(state, entity) || find_cell(state, component, entity.index()) != cell) return;
        run_observer(state, list[i], entity, cell, component.info->name);
    }
}

std::uint64_t add_observer(Store& store, ObserverKind kind, const ComponentType* type, ObserverCall call) {
    expect_unshared(store, "a new observer");
    State& state = full(store);
    if (!type) {
        ObserverList& list = kind == ObserverKind::reparent ? state.observers.on_reparent : state.observers.on_restore;
        list.push_back({++state.observers.last_id, std::move(call)});
    } else {
        FullComponent& component = full(register_component(store, *type));
        list_for(state, component, kind).push_back({++state.observers.last_id, std::move(call)});
        refresh_flags(state, component);
    }
    return state.observers.last_id;
}

bool cancel_observer(State& state, std::uint64_t id) noexcept {
    expect_unshared(state, "cancel");
    if (id == 0) return false;
    bool found = false;
    each_list(state, [id, &found](ObserverList& list) {
        const auto observer = std::ranges::find(list, id, &Observer::id);
        if (observer == list.end()) return;
        observer->id = 0;
        found = true;
    });
    state.observers.some_cancelled |= found;
    sweep_observers(state);
    return found;
}

void cancel_all_observers(State& state) noexcept {
    each_list(state, [](ObserverList& list) {
        for (Observer& observer : list) observer.id = 0;
    });
    state.observers.some_cancelled = true;
    sweep_observers(state);
}

void sweep_observers(State& state) noexcept {
    if (!state.observers.some_cancelled) return;
    if (state.depth != 0 || state.observers.nesting != 0) {
        state.has_deferred = true;
        return;
    }
    state.observers.some_cancelled = false;
    // What they captured is destroyed last, when the world is safe to call.
    std::vector<Owned> cancelled;
    each_list(state, [&cancelled](ObserverList& list) {
        for (Observer& observer : list) {
            if (observer.id == 0) cancelled.push_back(std::move(observer.call.callable));
        }
        std::erase_if(list, [](const Observer& observer) { return observer.id == 0; });
    });
    for (const auto& component : state.components) refresh_flags(state, *component);
}

void notify(State& state, const ObserverList& list, Entity entity, void* subject, std::string_view type) {
    // NOLINTNEXTLINE(modernize-loop-convert): an observer may add another, which moves the list.
    for (std::size_t i = 0, count = list.size(); i < count; ++i) run_observer(state, list[i], entity, subject, type);
}

void notify_added(Store& store, Entity entity, Component* const* components, std::size_t count) {
    State& state = full(store);
    const Freeze freeze(store);
    void* cells[max_spawned_components];
    for (std::size_t i = 0; i < count; ++i) {
        if (components[i]->watched) mark_changed(store, *components[i], entity.index(), store.tick);
        cells[i] = full(*components[i]).on_add.empty() ? nullptr : find_cell(store, *components[i], entity.index());
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (cells[i]) notify_of_value(state, full(*components[i]).on_add, *components[i], entity, cells[i]);
    }
}

void notify_replaced(Store& store, Entity entity, Component& component) {
    expect_unshared(store, "add", component);
    const Freeze freeze(store);
    void* const cell = find_cell(store, component, entity.index());
    notify_of_value(full(store), full(component).on_replace, component, entity, cell);
}

void trigger_event(Store& store, Component& component, const void* event) {
    const ObserverList& list = full(component).on_event;
    if (list.empty()) return;
    expect_unshared(store, "trigger", component);
    const Freeze freeze(store);
    notify(full(store), list, Entity{}, const_cast<void*>(event), component.info->name);
}

bool notify_removal(State& state, Entity entity, Edit& edit) {
    const ObserverList& list = full(*edit.component).on_remove;
    const bool any = edit.observers_run < list.size();
    // An observer may write to the value and then throw, so that it stays.
    if (any && edit.component->type.logged) log_write(state, entity.index());
    // The count is kept in the edit: if an observer despawns the entity, that call runs the rest, and each runs once.
    while (edit.observers_run < list.size() && is_alive(state, entity)) {
        run_observer(state, list[edit.observers_run++], entity, edit.cell, edit.component->info->name);
    }
    return any;
}

}  // namespace kitloft::detail
