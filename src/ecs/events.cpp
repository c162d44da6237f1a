#include "events.hpp"

#include <algorithm>

#include "state.hpp"

namespace kitloft::detail {
namespace {

constexpr std::uint64_t block_cells = 64;

}  // namespace

EventQueue::~EventQueue() {
    for (ReadPosition* reader : readers_) reader->queue = nullptr;
    drop_all();
    for (std::byte* block : blocks_) free_cells(*type_, block);
}

void* EventQueue::at(std::uint64_t number) const noexcept {
    const auto block = static_cast<std::size_t>(number / block_cells - first_ / block_cells);
    return blocks_[block] + static_cast<std::size_t>(number % block_cells) * type_->size;
}

void* EventQueue::append() {
    if (end_ % block_cells == 0) blocks_.push_back(allocate_cells(*type_, block_cells));
    return at(end_++);
}

ReadPosition* EventQueue::subscribe() {
    return readers_.emplace_back(new ReadPosition{this, ++last_reader_id_, first_});
}

void EventQueue::unsubscribe(ReadPosition* position) noexcept {
    std::erase(readers_, position);
}

void EventQueue::drop_read() noexcept {
    if (store_->shared || readers_.empty()) return;
    std::uint64_t oldest = end_;
    for (const ReadPosition* reader : readers_) {
        if (reader->reading != 0) return;
        oldest = std::min(oldest, reader->next);
    }
    drop_before(oldest);
}

void EventQueue::drop_before(std::uint64_t number) noexcept {
    while (first_ < number) {
        destroy(*type_, at(first_), 1);
        if (++first_ % block_cells != 0) continue;
        free_cells(*type_, blocks_.front());
        blocks_.pop_front();
    }
}

EventQueue& queue_of(State& state, Component& component) {
    std::unique_ptr<EventQueue>& queue = full(component).events;
    if (!queue) {
        expect_unshared(state, "a first event", component);
        queue = std::make_unique<EventQueue>(state, component.type);
        state.event_queues.push(queue.get());
    }
    return *queue;
}

void drop_spent_events(State& state) noexcept {
    for (EventQueue* queue : state.event_queues) {
        if (queue->readers().empty()) queue->drop_all();
        queue->drop_read();
    }
}

void* append_event(Store& store, Component& component) noexcept {
    return queue_of(full(store), component).append();
}

Subscription::Subscription(Store& store, const ComponentType& type) {
    Component& component = register_component(store, type);
    expect_unshared(store, "event_reader", component);
    position_ = queue_of(full(store), component).subscribe();
}

Subscription::Subscription(const Subscription& other) noexcept : position_(other.position_) {
    if (position_) ++position_->references;
}

Subscription& Subscription::operator=(Subscription other) noexcept {
    std::swap(position_, other.position_);
    return *this;
}

Subscription::~Subscription() {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete): the analyser does not follow the count.
    if (!position_ || --position_->references != 0) return;
    if (position_->queue) position_->queue->unsubscribe(position_);
    delete position_;
}

std::size_t Subscription::unread() const noexcept {
    return position_ && position_->queue ? static_cast<std::size_t>(position_->queue->end() - position_->next) : 0;
}

void Subscription::skip() const noexcept {
    if (unread() == 0) return;
    position_->next = position_->queue->end();
    position_->queue->drop_read();
}

void Subscription::read(void (*visit)(void*, void*), void* callback) const {
    if (unread() == 0) return;
    // The callback may drop the reader that it was called through.
    const Subscription kept = *this;
    ReadPosition& position = *kept.position_;
    ++position.reading;
    const OnExit done{[&position] {
        --position.reading;
        if (position.queue) position.queue->drop_read();
    }};
    for (const std::uint64_t end = position.queue->end(); position.queue && position.next < end;) {
        visit(callback, position.queue->at(position.next++));
    }
}

}  // namespace kitloft::detail
