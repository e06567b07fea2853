#include "client/guest/visit.hpp"

#include "common/canvas/find.hpp"
#include "common/canvas/plain_text.hpp"
#include "common/system/environment.hpp"

namespace hanji::guest {
namespace {

using namespace std::chrono_literals;

/// News from the room is drawn at most this often. Keys are drawn at once.
constexpr Duration frame_time = 15ms;
/// How long a guest who leaves waits for the last edits, and how long the gateway then does.
constexpr Duration guest_wait_for_edits = 2s;
constexpr Duration gateway_wait_for_edits = 60s;
constexpr Duration time_for_name = 10min;

std::string text_copy_of(const Canvas& canvas) {
    constexpr std::int64_t most_cells = 100'000;
    const Rect content = content_bounds(canvas, canvas.bounds());
    return content.empty() || content.area() > most_cells ? ""
                                                          : plain_text(canvas.cropped(content));
}

}  // namespace

Visit::Visit(Runtime& runtime, Strand strand, Guest guest, editor::Options options,
             std::function<void()> changed)
    : runtime_(runtime),
      strand_(std::move(strand)),
      guest_(std::move(guest)),
      options_(std::move(options)),
      changed_(std::move(changed)),
      crowd_jitter_(static_cast<std::uint8_t>(random_id())),
      catch_up_timer_(strand_.executor),
      deadline_timer_(strand_.executor),
      leaving_timer_(strand_.executor) {
    options_.keeps_unsent = false;
}

Visit::~Visit() {
    report_unsaved_edits();
}

void Visit::start() {
    on_stop_.emplace(runtime_.stopping.get_token(), posting(strand_, weak_from_this(), [this] {
                         if (stage_ == Stage::ended) leaving_timer_.cancel();
                         end(runtime_.farewell);
                         changed_();
                     }));
    auto place = runtime_.admit(guest_);
    if (!place) return end(place.error());
    place_ = *std::move(place);
    check_invite();
}

void Visit::check_invite() {
    stage_ = Stage::checking;
    auto client = runtime_.address_for(guest_).and_then([&](const Address& address) {
        address_ = address;
        return Client::begin_checking(address, client_options());
    });
    if (!client) return refuse(client.error());
    client_ = *std::move(client);
}

ClientOptions Visit::client_options() {
    ClientOptions options;
    options.strand = &strand_;
    options.on_change = [this] { wake(); };
    return options;
}

void Visit::ask_for_name() {
    client_.reset();
    stage_ = Stage::needs_name;
    run_after(deadline_timer_, time_for_name, weak_from_this(), [this] {
        if (stage_ != Stage::needs_name) return;
        end(Error{"no name was given in time"});
        changed_();
    });
    if (!guest_.name.empty()) join_as(std::exchange(guest_.name, {}));
}

void Visit::join_as(const std::string& name) {
    if (stage_ != Stage::needs_name) return;
    ClientOptions options = client_options();
    options.name = name;
    options.identity = runtime_.identity_of(guest_);
    prepare_for_editor(options);
    options.reports = RoomScreen::is_noteworthy;
    auto client = Client::begin_joining(address_, std::move(options));
    objection_to_name_ = client ? "" : client.error().message;
    if (!client) return;
    guest_.name = name;
    client_ = *std::move(client);
    stage_ = Stage::joining;
}

void Visit::wake() {
    if (is_woken_.exchange(true)) return;
    asio::post(strand_.executor, while_alive(weak_from_this(), [this] {
                   const auto due =
                       std::max(catch_up_timer_.expiry(), Clock::now() + crowd_delay());
                   if (due <= Clock::now()) return catch_up();
                   catch_up_timer_.expires_at(due);
                   catch_up_timer_.async_wait(
                       while_alive(weak_from_this(), [this](ErrorCode) { catch_up(); }));
               }));
}

/// One edit changes every screen in a room. Drawing a crowd's all at once would hold up the keys of
/// those who type, so each watcher waits for a random share of a time that grows with the crowd.
Duration Visit::crowd_delay() const {
    if (stage_ != Stage::inside || Clock::now() < last_input_ + 1s ||
        client_->connection() != Connection::online)
        return {};
    constexpr std::size_t smallest_crowd = 16;
    // On average a millisecond for each guest, which is about twice what a large frame takes.
    const std::size_t crowd = std::min(room().head_count, runtime_.admission.guests());
    return Duration(crowd < smallest_crowd ? 0 : crowd * (128 + crowd_jitter_) / 256);
}

void Visit::catch_up() {
    catch_up_timer_.expires_after(stage_ == Stage::inside ? frame_time : Duration{});
    is_woken_ = false;
    if (client_) follow_connection();
    handle({});
    changed_();
}

void Visit::follow_connection() {
    const Connection connection = client_->connection();
    const bool has_ended = connection == Connection::ended;
    if (stage_ >= Stage::leaving) {
        if (has_ended || unsaved_edits() == 0) stop_waiting_for_edits();
    } else if (stage_ == Stage::inside) {
        if (has_ended) end(client_->trouble());
    } else if (stage_ == Stage::checking && client_->has_been_online()) {
        ask_for_name();
    } else if (stage_ == Stage::joining && has_ended &&
               client_->trouble().kind == ErrorKind::forbidden && !client_->has_been_online()) {
        // The error does not say whether it is about the name or the invite, but a check does.
        objection_to_name_ = fmt::format("the name {} belongs to somebody else here",
                                         std::exchange(guest_.name, {}));
        check_invite();
    } else if (has_ended) {
        refuse(client_->trouble());
    } else if (connection == Connection::online) {
        stage_ = Stage::inside;
        options_.name = guest_.name;
        options_.title = address_.room;
        options_.other_ways_in = runtime_.ways_in;
        screen_.emplace(*client_, [this] { wake(); }, std::move(options_));
        runtime_.log(guest_, "joins " + address_.room);
    }
}

void Visit::refuse(Error cause) {
    runtime_.note_refusal(guest_, cause);
    if (cause.kind == ErrorKind::unavailable)
        cause.message.insert(0, "the server is out of reach: ");
    end(std::move(cause));
}

void Visit::resize(Size size) {
    constexpr Size smallest_screen{10, 5};
    size_ = {std::clamp(size.width, smallest_screen.width, largest_screen.width),
             std::clamp(size.height, smallest_screen.height, largest_screen.height)};
    handle({});
}

void Visit::handle(std::span<const InputEvent> events) {
    if (stage_ != Stage::inside) return;
    if (!events.empty()) last_input_ = Clock::now();
    screen_->update(steady_time(), size_);
    for (const InputEvent& event : events) {
        screen_->handle(event);
        if (!collect_requests()) return;
    }
    if (collect_requests()) plan_next_frame();
}

void Visit::with_editor(const std::function<void(editor::Editor&)>& action) {
    handle({});
    if (stage_ != Stage::inside || screen_->editor() == nullptr) return;
    action(*screen_->editor());
    if (collect_requests()) plan_next_frame();
}

Result<> Visit::say(const std::string& words) {
    if (stage_ != Stage::inside) return fail("you are not in the room");
    return client_->try_send(make_command(Verb::say, {}, words)).map([](Ticket) {});
}

bool Visit::collect_requests() {
    TerminalRequests requests = screen_->take_requests();
    if (requests.clipboard) requests_.clipboard = std::move(requests.clipboard);
    if (!requests.action.empty()) requests_.action = requests.action;
    requests_.repaint = requests_.repaint || requests.repaint;
    requests_.switches_ambiguous_width ^= requests.switches_ambiguous_width;
    if (requests.quit) end();
    return !requests.quit;
}

void Visit::plan_next_frame() {
    has_frame_ = true;
    deadline_timer_.cancel();
    const auto deadline = screen_->deadline();
    if (!deadline) return;
    run_after(deadline_timer_, std::max(*deadline - steady_time(), frame_time), weak_from_this(),
              [this] { wake(); });
}

std::optional<Surface> Visit::take_frame() {
    if (stage_ != Stage::inside || !std::exchange(has_frame_, false)) return std::nullopt;
    return screen_->render();
}

std::size_t Visit::unsaved_edits() const {
    return screen_ ? client_->view().pending : 0;
}

void Visit::end(std::optional<Error> cause) {
    if (stage_ >= Stage::leaving) return;
    if (screen_) {
        screen_->interrupt();
        runtime_.log(guest_, fmt::format("leaves {}{}{}", address_.room, cause ? ": " : "",
                                         cause ? cause->message : ""));
        if (cause && cause->kind == ErrorKind::missing)
            ending_.copy = text_copy_of(room().canvas());
    }
    ending_.cause = std::move(cause);
    stage_ = Stage::leaving;
    deadline_timer_.cancel();
    if (unsaved_edits() == 0 || client_->connection() == Connection::ended)
        return stop_waiting_for_edits();

    leaving_timer_.expires_after(guest_wait_for_edits);
    leaving_timer_.async_wait([self = shared_from_this()](ErrorCode) {
        if (self->stage_ == Stage::ended) return;
        self->stage_ = Stage::ended;
        self->ending_.unsaved = self->unsaved_edits();
        self->changed_();
        if (self->runtime_.stopping.stop_requested()) return;
        self->leaving_timer_.expires_after(gateway_wait_for_edits);
        self->leaving_timer_.async_wait([self](ErrorCode) {});
    });
}

void Visit::report_unsaved_edits() const {
    if (const std::size_t count = unsaved_edits(); count > 0)
        runtime_.log(guest_, fmt::format("has edits that may not have been saved: {}", count));
}

void Visit::stop_waiting_for_edits() {
    report_unsaved_edits();
    stage_ = Stage::ended;
    ending_.unsaved = unsaved_edits();
    leaving_timer_.cancel();
    screen_.reset();
    client_.reset();
}

}  // namespace hanji::guest
