#include "tests/simulation/servers.hpp"

#include "server/kinds/kinds.hpp"

namespace hanji {

std::string Environment::take_some(std::string& bytes) {
    const std::size_t count = is_healing || below(2) == 0 ? bytes.size() : below(40);
    std::string taken = bytes.substr(0, count);
    bytes.erase(0, count);
    return taken;
}

server::StoredRoom Environment::load_room() const {
    return must(server::StoredRoom::load(*store, limits.sequencer.journal, server::room_kinds()));
}

void JobPool::add(std::vector<server::Job> jobs) {
    std::ranges::move(jobs, std::back_inserter(jobs_));
}

void JobPool::advance(Environment& environment, Archive& archive) {
    if (!results_.empty() && (jobs_.empty() || environment.below(2) == 0)) {
        results_.front()();
        results_.pop_front();
    } else if (!jobs_.empty()) {
        const auto job = jobs_.begin() + environment.below(static_cast<int>(jobs_.size()));
        results_.push_back(job->run(archive));
        jobs_.erase(job);
    }
}

void Entrance::tick() {
    for (const server::PeerId peer : front->tick()) {
        front->leave(peer);
        dropped.insert(peer);
    }
}

}  // namespace hanji
