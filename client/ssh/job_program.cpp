#include "client/ssh/job_program.hpp"

namespace hanji::ssh {
namespace {

constexpr std::size_t max_held_output = std::size_t{64} * 1024;

Output ending_of(const Result<>& result) {
    if (result) return {.status = 0};
    return {.err = fmt::format("hanji: {}\n", result.error().message), .status = 1};
}

}  // namespace

Result<std::optional<std::string>> Pipes::read() {
    std::unique_lock lock(mutex_);
    ready_.wait(lock, stop_token(), [&] { return input_ || is_woken_; });
    if (closed_.stop_requested()) return fail("the connection was closed");
    is_woken_ = false;
    if (input_) changed_();
    return std::exchange(input_, std::nullopt);
}

Result<> Pipes::print(std::string_view text) {
    for (; !text.empty(); text.remove_prefix(std::min(text.size(), max_held_output)))
        HANJI_TRY(write({std::string(text.substr(0, max_held_output))}));
    return {};
}

Result<> Pipes::write(const Output& output) {
    std::unique_lock lock(mutex_);
    ready_.wait(lock, stop_token(),
                [&] { return output_.out.size() + output_.err.size() < max_held_output; });
    if (closed_.stop_requested()) return fail("the connection was closed");
    output_.out += output.out;
    output_.err += output.err;
    output_.status = output.status;
    changed_();
    return {};
}

void Pipes::wake() {
    const std::scoped_lock lock(mutex_);
    is_woken_ = true;
    ready_.notify_all();
}

bool Pipes::has_status() const {
    const std::scoped_lock lock(mutex_);
    return output_.status.has_value();
}

bool Pipes::wants_input() const {
    const std::scoped_lock lock(mutex_);
    return !input_;
}

void Pipes::feed(std::string_view bytes) {
    const std::scoped_lock lock(mutex_);
    input_ = bytes;
    ready_.notify_all();
}

Output Pipes::take_output() {
    const std::scoped_lock lock(mutex_);
    ready_.notify_all();
    return std::exchange(output_, {});
}

JobProgram::JobProgram(const Launch& launch)
    : runtime_(launch.runtime), pipes_(std::make_shared<Pipes>(launch.changed)) {}

std::shared_ptr<Program> JobProgram::start(const Launch& launch, Work work) {
    auto program = std::make_shared<JobProgram>(launch);
    const std::shared_ptr<Pipes>& pipes = program->pipes_;
    launch.runtime.jobs.run(
        [pipes, work = std::move(work)] { return work(*pipes); },
        [pipes](const Result<>& result) { std::ignore = pipes->write(ending_of(result)); });
    return program;
}

Output JobProgram::take_output() {
    Output output = pipes_->take_output();
    if (output.empty() && runtime_.stopping.stop_requested())
        return ending_of(fail(runtime_.farewell));
    return output;
}

}  // namespace hanji::ssh
