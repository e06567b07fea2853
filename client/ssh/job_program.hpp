#pragma once

#include <condition_variable>

#include "client/ssh/program.hpp"

namespace hanji::ssh {

/// A job's stdin, stdout and stderr. Each holds a bounded amount, and whoever is ahead waits.
class Pipes {
public:
    explicit Pipes(std::function<void()> changed) : changed_(std::move(changed)) {}

    // For the job. These wait, and fail once the pipes are closed.

    /// No bytes means the end. Nothing at all means that wake() was called.
    Result<std::optional<std::string>> read();
    Result<> print(std::string_view text);
    Result<> write(const Output& output);
    std::stop_token stop_token() const { return closed_.get_token(); }

    // These never wait.

    void wake();
    bool has_status() const;
    bool wants_input() const;
    void feed(std::string_view bytes);
    Output take_output();
    void close() { closed_.request_stop(); }

private:
    std::function<void()> changed_;
    std::stop_source closed_;
    mutable std::mutex mutex_;
    std::condition_variable_any ready_;
    std::optional<std::string> input_;
    bool is_woken_ = false;
    Output output_;
};

/// A program that runs as one of the gateway's Jobs.
class JobProgram : public Program {
public:
    using Work = std::function<Result<>(Pipes&)>;

    static std::shared_ptr<Program> start(const Launch& launch, Work work);

    explicit JobProgram(const Launch& launch);
    ~JobProgram() override { pipes_->close(); }

    bool has_ended() const override { return pipes_->has_status(); }
    bool wants_input() const override { return pipes_->wants_input(); }
    void feed(std::string_view bytes) override { pipes_->feed(bytes); }
    Output take_output() override;

private:
    guest::Runtime& runtime_;
    std::shared_ptr<Pipes> pipes_;
};

}  // namespace hanji::ssh
