#include "server/net/runtime.hpp"

#include "common/system/memory.hpp"

namespace hanji::server {
namespace {

/// Of each pool. So many rooms can be busy with slow work before another has to wait.
constexpr std::size_t most_threads = 64;

std::chrono::microseconds stopwatch() {
    return std::chrono::floor<std::chrono::microseconds>(
        std::chrono::steady_clock::now().time_since_epoch());
}

}  // namespace

Runtime::Runtime(Settings chosen)
    : settings(std::move(chosen)),
      service(std::dynamic_pointer_cast<SharedCatalog>(settings.catalog)),
      memory(settings.max_memory.value_or(memory_available() / 5 * 4),
             {memory_in_use, give_back_free_memory}),
      network(static_cast<int>(network_threads())),
      writers(service ? settings.store_threads - settings.store_threads / 4 * 2 : most_threads),
      readers(service ? settings.store_threads / 4 : most_threads),
      loaders(service ? settings.store_threads / 4 : most_threads),
      admissions(service ? 1 : most_threads),
      workers_(most_threads),
      background_(most_threads, ThreadPool::Priority::low) {
    AudienceLimits& audience = settings.room.audience;
    SequencerLimits& sequencer = settings.room.sequencer;
    audience.is_node = sequencer.stores_every_outcome = service != nullptr;
    audience.memory = sequencer.journal.memory = &memory;
    sequencer.stopwatch = stopwatch;
    // With little memory, a long history would otherwise fill it for good.
    sequencer.journal.undo.bytes = std::min(sequencer.journal.undo.bytes, memory.limit() / 4);
}

ThreadPool& Runtime::pool_for(Job::Kind kind) {
    switch (kind) {
        case Job::Kind::reading: return readers;
        case Job::Kind::long_reading: return service ? readers : background_;
        case Job::Kind::computing: return workers_;
        case Job::Kind::long_computing: break;
    }
    return background_;
}

void Runtime::give_back_memory() {
    if (is_giving_back_.exchange(true)) return;
    // It locks each part of the heap in turn, so at a low priority it would hold others up.
    workers_.run(
        [this] {
            is_giving_back_ = false;
            memory.give_back();
            return true;
        },
        [](bool) {});
}

}  // namespace hanji::server
