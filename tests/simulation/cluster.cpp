#include "tests/simulation/cluster.hpp"

#include "server/audience/replies.hpp"

namespace hanji {

Cluster::Cluster(Environment& environment, bool checks_epoch, Tally& tally)
    : environment_(environment),
      tally_(tally),
      database_(environment, checks_epoch),
      nodes_(2 + environment.below(2)) {
    environment.limits.audience.is_node = true;
    environment.limits.sequencer.stores_every_outcome = true;
}

Cluster::Node& Cluster::any_node() {
    return nodes_[environment_.below(static_cast<int>(nodes_.size()))];
}

Cluster::Node& Cluster::likely_owner() {
    Node& first = any_node();
    return first.owner ? first : any_node();
}

bool Cluster::carries(const Link& link) {
    return link.from == link.to || (link.from->reaches_nodes && link.to->reaches_nodes);
}

std::shared_ptr<Entrance> Cluster::dial() {
    Node& node = any_node();
    if (!node.follower) {
        if (node.is_frozen || !reaches_database(node)) return nullptr;
        node.follower = std::make_unique<server::Follower>(
            must(server::FollowedRoom::load(*environment_.store)), environment_.limits,
            environment_.random());
        node.entrance = std::make_shared<Entrance>(Entrance{node.follower.get()});
    }
    return node.entrance;
}

void Cluster::run() {
    // A command takes several more steps than on a lone server.
    for (int steps = environment_.below(18); steps > 0; --steps) {
        Node& node = any_node();
        run(node);
        if (environment_.below(2) == 0) advance_jobs(node);
    }
    for (Node& node : nodes_) {
        // Faults matter most while a commit is under way.
        if (node.owner && node.owner->prepared && !node.is_frozen && environment_.below(24) == 0)
            environment_.below(4) == 0 ? freeze(node) : lose_reply(node);
    }
}

void Cluster::run(Node& node) {
    if (node.is_frozen) return;
    if (node.session == 0) renew_lease(node);
    if (node.follower) run_follower(node);
    run_owner(node);
}

void Cluster::run_follower(Node& node) {
    server::Follower& follower = *node.follower;
    if (!node.link) find_owner(node);
    if (node.link && carries(*node.link)) {
        Link& link = *node.link;
        if (!follower.link().receive(environment_.take_some(link.to_follower)) ||
            (link.is_closed_by_owner && link.to_follower.empty()))
            lose_link(node);
    }
    require(!follower.failure(), "a follower's log is the store's");
    follower.work(environment_.now);
    while (follower.has_woken()) follower.take_woken();
    node.jobs.add(follower.take_jobs());
    if (auto job = follower.take_catch_up()) node.jobs.add({*std::move(job)});
    if (node.link) node.link->to_owner += follower.link().take_output();
}

void Cluster::find_owner(Node& node) {
    if (!reaches_database(node)) return;
    if (const auto silent = std::exchange(node.silent_owner, 0);
        silent != 0 && silent == database_.live_owner()) {
        database_.evict(silent);
        ++tally_.evictions;
    }
    const Database::Session session = database_.live_owner();
    Node& owner = session == 0 ? node : *std::ranges::find(nodes_, session, &Node::session);
    node.link = std::make_shared<Link>(Link{&node, &owner, &owner != &node ? session : 0});
    owner.incoming.push_back(node.link);
    node.follower->link().open("main", "secret");
}

void Cluster::lose_link(Node& node) {
    const auto link = std::exchange(node.link, nullptr);
    link->is_closed_by_follower = true;
    node.silent_owner = node.follower->link().is_answered() ? 0 : link->owner_session;
    node.follower->link().close();
}

void Cluster::run_owner(Node& node) {
    if (node.owner) {
        server::Room& room = node.owner->room;
        room.work(environment_.now);
        node.owner->jobs.add(room.take_jobs());
        if (!node.owner->prepared) node.owner->prepared = room.take_commit(environment_.now);
        node.owner->links.take_woken();
    }
    for (const auto& link : node.incoming) {
        // One link may be much slower than another.
        if (!carries(*link) || (!environment_.is_healing &&
                                environment_.below(link->is_closed_by_follower ? 2 : 8) == 0))
            continue;
        link->peer == 0 ? greet(node, *link) : serve(node, *link);
        if (link->is_closed_by_follower && link->to_owner.empty()) link->is_closed_by_owner = true;
    }
    std::erase_if(node.incoming, [&](const auto& link) {
        if (link->is_closed_by_owner && link->peer != 0) node.owner->links.leave(link->peer);
        return link->is_closed_by_owner;
    });
}

void Cluster::greet(Node& node, Link& link) {
    link.first_bytes.feed(environment_.take_some(link.to_owner));
    const auto packet = must(link.first_bytes.next(max_hello_bytes));
    if (!packet) return;
    server::Hello hello = must(server::Hello::parse(*packet));
    hello.is_node = true;
    link.to_follower += *server::heartbeat_packet();
    if (!node.owner) {
        const auto epoch = reaches_database(node) ? database_.acquire(node.session) : std::nullopt;
        link.is_closed_by_owner = !epoch;
        if (!epoch) return;
        const auto has_lapsed = [&](const Node& other) {
            return other.owner && other.owner->epoch + 1 == *epoch;
        };
        tally_.lapsed_leases += std::ranges::count_if(nodes_, has_lapsed);
        ++tally_.owners;
        node.owner = std::make_unique<Owner>(environment_, *epoch);
    }
    link.peer = must(node.owner->links.join(hello, environment_.now));
}

void Cluster::serve(Node& node, Link& link) {
    server::FollowerLinks& links = node.owner->links;
    if (links.wants_input(link.peer))
        links.receive(link.peer, environment_.take_some(link.to_owner));
    if (!link.to_follower.empty()) return;
    std::vector<Packet> packets;
    links.take_woken();
    link.is_closed_by_owner = !links.pull(link.peer, packets);
    for (const Packet& packet : packets) link.to_follower += *packet;
}

void Cluster::advance_job() {
    for (Node& node : nodes_) advance_jobs(node);
}

void Cluster::advance_jobs(Node& node) {
    if (node.is_frozen) return;
    Archive& archive = database_.archive(reaches_database(node));
    node.jobs.advance(environment_, archive);
    if (node.owner) node.owner->jobs.advance(environment_, archive);
}

void Cluster::finish_commit() {
    const Seq before = must(environment_.store->last_seq());
    const std::size_t commits = environment_.store->commit_count();
    for (Node& node : nodes_) finish_commit(node);
    // A late commit does most harm after one that has left the end of the log where it was.
    const bool is_worst_moment =
        environment_.store->commit_count() > commits && environment_.store->last_seq() == before;
    if (is_worst_moment || (!is_database_down_ && environment_.below(16) == 0))
        database_.land_late_commit();
}

void Cluster::finish_commit(Node& node) {
    if (node.is_frozen || !node.owner || !node.owner->prepared || !reaches_database(node)) return;
    const auto receipt = database_.commit(
        node.owner->epoch, std::exchange(node.owner->prepared, std::nullopt).value());
    return receipt ? node.owner->room.saved(*receipt) : close_owner(node);
}

void Cluster::fail_commit() {
    for (Node& node : nodes_) {
        if (node.is_frozen || !node.owner || !node.owner->prepared) continue;
        if (!database_.is_current(node.owner->epoch) || environment_.below(2) == 0)
            return lose_reply(node);
        node.owner->prepared.reset();
        node.owner->room.save_failed({"it is too large"}, environment_.load_room(),
                                     environment_.now);
    }
}

void Cluster::lose_reply(Node& node) {
    ++tally_.lost_replies;
    close_owner(node);
}

void Cluster::freeze(Node& node) {
    ++tally_.freezes;
    set_frozen(node, true);
}

void Cluster::close_owner(Node& node) {
    const auto owner = std::exchange(node.owner, nullptr);
    for (const auto& link : std::exchange(node.incoming, {})) link->is_closed_by_owner = true;
    if (!owner || !owner->prepared || environment_.below(3) == 0) return;
    database_.send_late(owner->epoch, *std::move(owner->prepared));
    if (environment_.below(3) == 0) database_.land_late_commit();
}

void Cluster::renew_lease(Node& node) {
    if (!reaches_database(node) || database_.renew(node.session)) return;
    if (node.owner) close_owner(node);
    node.session = database_.begin_session();
}

void Cluster::tick_link(Node& node) {
    if (node.follower && !node.follower->link().tick()) lose_link(node);
}

void Cluster::tick() {
    for (Node& node : nodes_) {
        if (node.is_frozen) continue;
        renew_lease(node);
        // A node learns from its lease that it has lost the room, but it may commit before that.
        if (node.owner && !node.owner->prepared && !database_.is_current(node.owner->epoch))
            close_owner(node);
        if (node.follower) node.entrance->tick();
        for (auto ticks = Pulse::tick_time / server::OwnerLink::tick_time; ticks > 0; --ticks)
            tick_link(node);
        if (!node.owner) continue;
        for (const server::PeerId dead : node.owner->links.tick()) {
            node.owner->links.leave(dead);
            for (const auto& link : node.incoming) link->is_closed_by_owner |= link->peer == dead;
        }
        std::erase_if(node.incoming, [](const auto& link) { return link->is_closed_by_owner; });
    }
}

void Cluster::kill(Node& node) {
    close_owner(node);
    if (node.link) lose_link(node);
    if (node.entrance) node.entrance->front = nullptr;
    database_.end_session(node.session);
    node = {};
}

void Cluster::set_frozen(Node& node, bool is_frozen) {
    node.is_frozen = is_frozen;
    if (node.entrance) node.entrance->is_frozen = is_frozen;
}

void Cluster::break_one() {
    Node& node = likely_owner();
    switch (environment_.below(12)) {
        case 0:
        case 1: return ++tally_.kills, kill(node);
        case 2:
        case 3: return freeze(node);
        case 4:
        case 5:
        case 6:
            ++tally_.partitions;
            node.reaches_nodes = environment_.below(3) == 0;
            node.reaches_database = !node.reaches_nodes && environment_.below(2) == 0;
            return;
        case 7:
            ++tally_.restarts;
            is_database_down_ = environment_.below(2) == 0;
            return database_.restart();
        default:
            is_database_down_ = false;
            for (Node& each : nodes_) {
                if (environment_.below(4) == 0) continue;
                set_frozen(each, false);
                each.reaches_nodes = each.reaches_database = true;
            }
    }
}

void Cluster::crash_all() {
    for (Node& node : nodes_) kill(node);
    database_.drop_late_commits();
}

void Cluster::heal() {
    is_database_down_ = false;
    database_.land_late_commit();
    const bool is_tick_due = ++healing_rounds_ % 16 == 0;
    for (Node& node : nodes_) {
        set_frozen(node, false);
        node.reaches_nodes = node.reaches_database = true;
        renew_lease(node);
        if (is_tick_due) tick_link(node);
        if (is_tick_due && node.owner && !node.owner->prepared &&
            !database_.is_current(node.owner->epoch))
            close_owner(node);
        run(node);
        advance_jobs(node);
        finish_commit(node);
    }
}

bool Cluster::is_saving() const {
    return std::ranges::any_of(nodes_,
                               [](const Node& node) { return node.owner && node.owner->prepared; });
}

std::vector<const server::Feed*> Cluster::feeds() const {
    std::vector<const server::Feed*> feeds;
    for (const Node& node : nodes_) {
        if (node.follower) feeds.push_back(&node.follower->feed());
    }
    return feeds;
}

}  // namespace hanji
