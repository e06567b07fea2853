#pragma once

#include "tests/simulation/servers.hpp"

namespace hanji {

/// One server with a disk, which restarts at once.
class LoneServer : public Servers {
public:
    explicit LoneServer(Environment& environment) : environment_(environment) {}

    std::shared_ptr<Entrance> dial() override {
        if (!room_) {
            room_ = std::make_unique<server::Room>(environment_.load_room(), environment_.limits);
            entrance_ = std::make_shared<Entrance>(Entrance{room_.get()});
        }
        return entrance_;
    }
    bool may_dismiss() const override { return false; }

    void run() override {
        if (!room_) return;
        room_->work(environment_.now);
        room_->take_woken();
        jobs_.add(room_->take_jobs());
        if (!prepared_) prepared_ = room_->take_commit(environment_.now);
    }

    void advance_job() override { jobs_.advance(environment_, *environment_.store); }

    void finish_commit() override {
        if (prepared_) room_->saved(land_commit());
    }

    void tick() override {
        if (room_) entrance_->tick();
    }

    void fail_commit() override {
        if (!prepared_) return;
        // A sync can report a failure although the data has landed.
        if (environment_.below(4) == 0) land_commit();
        prepared_.reset();
        room_->save_failed({"the disk is full"}, environment_.load_room(), environment_.now);
    }

    void break_one() override { crash_all(); }

    void crash_all() override {
        if (prepared_ && environment_.below(2) == 0) land_commit();
        prepared_.reset();
        jobs_ = {};
        room_.reset();
        if (entrance_) entrance_->front = nullptr;
    }

    void heal() override {
        run();
        advance_job();
        finish_commit();
    }

    bool is_saving() const override { return prepared_.has_value(); }
    std::vector<const server::Feed*> feeds() const override { return {&room_->feed()}; }

private:
    server::Receipt land_commit() {
        return must(std::exchange(prepared_, std::nullopt).value().save_to(*environment_.store));
    }

    Environment& environment_;
    std::unique_ptr<server::Room> room_;
    std::shared_ptr<Entrance> entrance_;
    std::optional<server::PreparedCommit> prepared_;
    JobPool jobs_;
};

}  // namespace hanji
