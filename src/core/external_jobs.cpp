#include "core/external_jobs.hpp"

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <utility>

namespace kitloft::detail {

struct ExternalJobs::Queue {
    struct Piece {
        std::function<void()> work;
        const void* tag;
    };

    std::mutex mutex;
    std::condition_variable piece_ended;
    std::deque<Piece> pieces;
    std::size_t jobs_to_come = 0;  ///< Enqueued and not begun. Never fewer than `pieces`.
    std::size_t running = 0;

    void run_oldest(std::unique_lock<std::mutex>& lock) {
        std::function<void()> work = std::move(pieces.front().work);
        pieces.pop_front();
        ++running;
        lock.unlock();
        std::exchange(work, nullptr)();
        lock.lock();
        --running;
        piece_ended.notify_all();
    }
};

/// One job of the engine's.
struct ExternalJobs::Ticket {
    std::shared_ptr<Queue> queue;
    std::shared_ptr<Ticket> until_run;  ///< Itself.
    void* handle = nullptr;
    bool ended = false;  ///< Under the queue's mutex.
};

ExternalJobs::ExternalJobs(const JobCallbacks& callbacks) : callbacks_(callbacks), queue_(std::make_shared<Queue>()) {}

void ExternalJobs::submit(std::function<void()> work, const void* tag) {
    finish_jobs(true);
    {
        const std::lock_guard lock(queue_->mutex);
        queue_->pieces.push_back({std::move(work), tag});
        if (queue_->jobs_to_come >= queue_->pieces.size()) return;
        ++queue_->jobs_to_come;
    }
    enqueue_job();
}

void ExternalJobs::withdraw(const void* tag) {
    const std::lock_guard lock(queue_->mutex);
    std::erase_if(queue_->pieces, [tag](const Queue::Piece& piece) { return piece.tag == tag; });
}

void ExternalJobs::drain() {
    std::unique_lock lock(queue_->mutex);
    while (!queue_->pieces.empty() || queue_->running != 0) {
        if (queue_->pieces.empty()) {
            queue_->piece_ended.wait(lock);
        } else {
            queue_->run_oldest(lock);
        }
    }
    lock.unlock();
    finish_jobs(false);
}

void ExternalJobs::run_job(void* data) noexcept {
    const std::shared_ptr<Ticket> ticket = std::move(static_cast<Ticket*>(data)->until_run);
    Queue& queue = *ticket->queue;
    std::unique_lock lock(queue.mutex);
    --queue.jobs_to_come;
    if (!queue.pieces.empty()) queue.run_oldest(lock);
    ticket->ended = true;
}

void ExternalJobs::enqueue_job() {
    const auto ticket = std::make_shared<Ticket>();
    ticket->queue = queue_;
    ticket->until_run = ticket;
    ticket->handle = callbacks_.enqueue(run_job, ticket.get(), callbacks_.context);
    if (ticket->handle == nullptr || callbacks_.finish == nullptr) return;
    const std::lock_guard lock(queue_->mutex);
    unfinished_.push_back(ticket);
}

// `finish` may block, and a job that has not begun may be waiting for this very thread.
void ExternalJobs::finish_jobs(bool only_ended) {
    if (callbacks_.finish == nullptr) return;
    std::vector<void*> handles;
    {
        const std::lock_guard lock(queue_->mutex);
        std::erase_if(unfinished_, [&](const std::shared_ptr<Ticket>& ticket) {
            if (only_ended && !ticket->ended) return false;
            handles.push_back(ticket->handle);
            return true;
        });
    }
    for (void* handle : handles) callbacks_.finish(handle, callbacks_.context);
}

}  // namespace kitloft::detail
