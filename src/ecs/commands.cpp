#include <utility>

#include <kitloft/ecs/commands.hpp>

namespace kitloft {

struct Commands::Command {
    void* callable;
    void (*call)(void*, World&);
    void (*destroy)(void*, std::size_t) noexcept;
    Command* next;
};

Commands::Commands(Commands&& other) noexcept {
    append(std::move(other));
}

Commands& Commands::operator=(Commands&& other) noexcept {
    Commands taken{std::move(other)};
    std::swap(first_, taken.first_);
    std::swap(last_, taken.last_);
    arena_.swap(taken.arena_);
    return *this;
}

Commands::~Commands() {
    while (first_) drop_first();
}

void Commands::despawn(Entity entity) {
    run([entity](World& world) { world.despawn(entity); });
}

void Commands::clone(Entity original) {
    run([original](World& world) { static_cast<void>(world.clone(original)); });
}

void Commands::set_enabled(Entity entity, bool enabled) {
    run([entity, enabled](World& world) { world.set_enabled(entity, enabled); });
}

void Commands::set_parent(Entity child, Entity parent) {
    run([child, parent](World& world) { static_cast<void>(world.set_parent(child, parent)); });
}

void Commands::push(void* callable, void (*call)(void*, World&),
                    void (*destroy)(void*, std::size_t) noexcept) noexcept {
    auto* command =
        ::new (arena_.allocate(sizeof(Command), alignof(Command))) Command{callable, call, destroy, nullptr};
    (first_ ? last_->next : first_) = command;
    last_ = command;
}

void Commands::drop_first() noexcept {
    const Command* command = std::exchange(first_, first_->next);
    command->destroy(command->callable, 1);
}

void Commands::append(Commands&& other) noexcept {
    if (!other.first_ || &other == this) return;
    (first_ ? last_->next : first_) = std::exchange(other.first_, nullptr);
    last_ = other.last_;
    arena_.adopt(other.arena_);
}

void Commands::apply(World& world) {
    while (first_) {
        // Taken out first, since a command may queue more here, or apply them.
        Commands running{std::move(*this)};
        for (; running.first_; running.drop_first()) running.first_->call(running.first_->callable, world);
        if (first_) continue;
        running.arena_.reset();
        arena_.swap(running.arena_);
    }
}

}  // namespace kitloft
