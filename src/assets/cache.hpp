#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/detail/tape.hpp>
#include <kitloft/assets/events.hpp>
#include <kitloft/assets/listing.hpp>

#include "assets/holds.hpp"
#include "assets/job.hpp"
#include "assets/loader_set.hpp"
#include "assets/mounts.hpp"
#include "assets/record_table.hpp"

namespace kitloft::detail {

/// What is behind an `Assets`. One mutex guards the records, the jobs and the edges between them.
/// A user's code (loaders, sources, destructors, subscribers, the log) never runs under it, and may call back in:
/// a private function that takes a `Lock` may let it go for a while, and the others never do.
/// Each group of functions below has a source file of its own.
class AssetCache {
public:
    using Subscriber = std::function<void(const AssetEvent&)>;

    explicit AssetCache(AssetOptions options);

    [[nodiscard]] const AssetOptions& options() const noexcept { return options_; }
    [[nodiscard]] const Mounts& mounts() const noexcept { return mounts_; }
    [[nodiscard]] const LoaderSet& loaders() const noexcept { return loaders_; }
    [[nodiscard]] Holds& holds() const noexcept { return *holds_; }

    // Requests
    AnyHandle request(TypeId type, std::string_view spelling, const LoadOptions& options, std::source_location where);
    AnyHandle request_dependency(Job& parent, TypeId type, std::string path, const LoadOptions& options, bool required,
                                 std::source_location where);
    AnyHandle insert(TypeId type, std::string_view name, Erased value, void (*replace)(void*, void*),
                     std::size_t size_bytes, std::source_location where);
    void set_fallback(TypeId type, Erased value);
    AnyHandle find(AssetId id);

    // Jobs
    void update();
    void wait();
    void wait(const AnyHandle& handle);
    void become_owner();
    bool may_own();

    // Reloading
    void mount(std::shared_ptr<Source> source);
    void add_loader(ErasedLoader loader, const LoaderOptions& options);
    void reload_changed();

    // Freeing
    std::size_t free_unused();
    void remove_loaders(TypeId type);
    std::uint64_t add_guard(TypeId type);
    bool is_newest_guard(TypeId type, std::uint64_t number);
    void shut_down();
    void set_budget_bytes(std::size_t budget_bytes);
    std::size_t budget_bytes();

    // Reports
    void warn(std::string message);
    std::uint64_t subscribe(Subscriber subscriber);
    std::uint64_t on_update(std::function<void()> hook);
    void unsubscribe(std::uint64_t number);
    AssetStats stats();
    std::vector<AssetInfo> list();

    // Tape
    void record_tape();
    std::vector<AssetMove> take_tape();
    void cue_tape(std::vector<AssetMove> moves);
    AssetTape::Doubts tape_doubts();
    void stop_tape();

private:
    using Lock = std::unique_lock<std::mutex>;
    using Clock = std::chrono::steady_clock;
    using Queue = std::map<Turn, Job*>;

    /// The lock of an "owner" call, which counts how many of those are under way.
    class OwnerLock : public Lock {
    public:
        OwnerLock(Lock lock, int& calls) noexcept : Lock(std::move(lock)), calls_(&calls) { ++calls; }
        ~OwnerLock() { --*calls_; }
        OwnerLock(const OwnerLock&) = delete;
        OwnerLock& operator=(const OwnerLock&) = delete;

    private:
        int* calls_;
    };

    struct Fallback {
        std::shared_ptr<std::atomic<void*>> address = std::make_shared<std::atomic<void*>>(nullptr);
        Erased value;
    };

    /// Something for the owning thread to do outside the lock, in this order.
    struct Errand {
        Erased garbage{};
        LogLevel level = LogLevel::off;
        std::string message{};
        std::optional<AssetEvent> event{};
        std::string path{};
        std::optional<Error> error{};
    };

    struct Poll {
        FileSweep sweep;
        std::uint32_t next_index = 0;
        Clock::duration time_spent{};
        bool busy = false;
    };

    struct Tape {
        bool replaying = false;
        std::uint64_t calls = 0;  ///< Outermost "owner" calls in this stretch.
        std::vector<AssetMove> recorded;
        std::deque<AssetMove> cued;
        std::unordered_map<std::string, std::vector<AssetSettings>> settings_asked;  ///< By the game, for each path.
        AssetTape::Doubts doubts;
    };

    enum class Asker { poll, game, mount };

    // Requests
    AssetRecord& add_record(TypeId type, std::string path, const AssetSettings& settings, std::source_location where);
    AnyHandle find_or_start(TypeId type, const std::string& path, const AssetSettings& settings, Turn turn,
                            unsigned depth, std::source_location where);
    void note_spelling(AssetRecord& record, const std::string& path);
    void warn_of_case(AssetRecord& record);
    [[nodiscard]] bool chain_may_fit(unsigned depth, unsigned height) const noexcept;

    // Jobs
    OwnerLock lock_as_owner(std::string_view call);
    [[nodiscard]] const Job* first_step_here() const noexcept;
    void start(AssetRecord& record, Turn turn, unsigned depth = 1);
    void restart(AssetRecord& record);
    void hurry(AssetRecord& record, Turn turn);
    void move(Job& job, Job::Stage stage, Turn turn);
    void move(Job& job, Job::Stage stage) { move(job, stage, job.turn); }
    Queue* queue_of(const Job& job) noexcept;
    void call_off(AssetRecord& record);
    void wake_worker();
    void work();
    bool decode_next(Lock& lock, Rank lowest);
    void decode(Lock& lock, Job& job);
    bool finish_next(Lock& lock, Rank lowest);
    void wait_for(Lock& lock, AssetRecord& record);
    void await_dependencies(Job& job);
    void release_waiters(AssetRecord& record);

    // Settling
    void finish(Lock& lock, Job& job);
    bool fail_waiting_ring(Job& job);
    void fail_held_ring(Job& job);
    void retry_rings_below(const AssetRecord& record);
    AnyHandle review_dependencies(Job& job, unsigned& height);
    void settle(Job& job, Erased value, AnyHandle blocker, unsigned height);
    void keep_warnings(AssetRecord& record, Job& job);
    void store_value(AssetRecord& record, Erased value, std::size_t size_bytes);
    void store_failure(AssetRecord& record, Error error);
    void set_edges(AssetRecord& record, std::vector<AnyHandle> dependencies, AnyHandle blocker);
    void count(const AssetRecord& record, bool adding) noexcept;

    // Reloading
    void reload(AssetRecord& record);
    void reload_dependents(const AssetRecord& record, bool only_blocked);
    void begin_poll_if_due();
    bool poll_some(Lock& lock);
    void check_now(Lock& lock, std::span<AssetRecord* const> records, Asker asker);
    void check(Lock& lock, std::span<AssetRecord* const> records, FileSweep& sweep, Asker asker);

    // Freeing
    [[nodiscard]] bool has_room(std::size_t size_bytes) const noexcept;
    bool may_make_room(std::size_t size_bytes);
    bool make_room(Lock& lock, std::size_t size_bytes);
    bool free_if_unheld(AssetRecord& record);
    void free_unheld(Lock& lock);
    void drop_value(AssetRecord& record);
    void strand(AssetRecord& record, const Error& reason);

    // Reports
    void log(LogLevel level, std::string message);
    void announce(AssetEventKind kind, const AssetRecord& record);
    void discard(Erased garbage);
    void run_errands(Lock& lock);
    void run_update_hooks(Lock& lock);

    // Tape
    [[nodiscard]] bool replaying() const noexcept { return tape_ && tape_->replaying; }
    void name_variant(AssetRecord& record, const Job* asker);
    void note_move(AssetMove::Kind kind, const AssetRecord& record);
    void note_failure(const AssetRecord& record);
    static bool names(const AssetMove& move, const AssetRecord& record);
    /// Makes the moves that are due in this call. False if there is no replay.
    bool play_tape(Lock& lock);
    void wait_for_strays(Lock& lock);
    bool advance_decoding(Lock& lock, const AssetRecord* wanted);
    AssetRecord* await_record(Lock& lock, const AssetMove& move);
    void play_settling(Lock& lock, AssetRecord& record, const AssetMove& move);
    void play_freeing(Lock& lock, AssetRecord& record, const AssetMove& move);

    const AssetOptions options_;
    const std::shared_ptr<Holds> holds_ = std::make_shared<Holds>();
    Mounts mounts_;
    LoaderSet loaders_;

    std::mutex mutex_;
    std::condition_variable progressed_;
    std::thread::id owner_;
    int owner_calls_ = 0;  // Under way, one inside another. Only the owning thread touches it.
    bool closing_ = false;
    std::size_t budget_bytes_;
    AssetStats stats_;
    RecordTable records_;
    std::unordered_map<TypeId, Fallback> fallbacks_;
    std::unordered_map<TypeId, std::uint64_t> newest_guards_;
    std::uint64_t last_number_ = 0;  // Of turns, values and subscribers, which need only an order.
    std::uint64_t loaders_added_ = 0;

    Queue queued_;
    Queue finishable_;
    std::vector<std::shared_ptr<Job>> decoding_;
    unsigned awake_workers_ = 0;
    bool paused_ = false;  // No first step may begin.
    int waits_ = 0;        // Calls that are waiting for one asset, one inside another.

    std::optional<Poll> poll_;
    Clock::time_point next_poll_;

    std::deque<Errand> errands_;
    std::map<std::uint64_t, std::shared_ptr<const Subscriber>> subscribers_;
    std::map<std::uint64_t, std::shared_ptr<const std::function<void()>>> update_hooks_;

    std::optional<Tape> tape_;

    std::optional<WorkerPool> pool_;
};

}  // namespace kitloft::detail
