// Runs each .txt file of this folder against a real server. A line is one of:
//
//     ann: put 1 1 a            A script line, which must print nothing and give no warning.
//     ann: get 1 1   => a       It must print this. A | stands for each line end but the last.
//     ann: undo      !! words   It must give a warning that has these words.
//     restart                   The server stops, and starts again on the same files.
//     ---                       What follows has a new room.

#include <boost/test/data/test_case.hpp>
#include <fmt/ranges.h>

#include "client/script/script_runner.hpp"
#include "common/log/log_reader.hpp"
#include "common/log/verify.hpp"
#include "common/system/files.hpp"
#include "server/kinds/kinds.hpp"
#include "server/net/server.hpp"
#include "server/sqlite/folder_catalog.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/scratch.hpp"

using namespace hanji;

namespace {

const std::filesystem::path scenario_folder = HANJI_TESTS_DIR "/scenarios";

std::vector<std::string> scenario_names() {
    std::vector<std::string> names;
    for (const auto& file : std::filesystem::directory_iterator(scenario_folder)) {
        if (file.path().extension() == ".txt") names.push_back(file.path().filename());
    }
    std::ranges::sort(names);
    return names;
}

class Scenario {
public:
    Scenario() { restart(); }

    void restart() {
        server_.reset();
        server::Settings settings{.kinds = server::room_kinds()};
        settings.catalog = must(server::FolderCatalog::open(scratch_.folder(), 1));
        server_ = std::make_unique<server::Server>(settings);
        address_.server = must(server_->listen(address_.server));
    }

    void run(std::string_view line) {
        const std::size_t colon = line.find(':');
        const std::size_t arrow = std::min({line.find(" =>"), line.find(" !!"), line.size()});
        const std::string_view expected = line.substr(std::min(arrow + 4, line.size()));
        const bool warns = line.substr(arrow).starts_with(" !!");

        auto& actor = actors_[std::string(line.substr(0, colon))];
        if (!actor) actor = std::make_unique<Actor>(*this, std::string(line.substr(0, colon)));
        must(actor->runner.run_line(1, line.substr(colon + 1, arrow - colon - 1)));
        must(actor->runner.finish());

        std::string printed = fmt::to_string(fmt::join(lines_of(std::exchange(printed_, {})), "|"));
        std::ranges::replace(printed, '\t', ' ');
        // Dots stand for spaces, which would not show at the end of a line.
        if (expected.find("·") != std::string_view::npos) printed = with_dots(printed);
        if (!warns) BOOST_TEST(printed == expected);
        if (warns) BOOST_TEST(contains(warned_, expected));
        BOOST_TEST(warned_.empty() != warns, "warning: " << warned_);
        warned_.clear();
    }

    /// Every screen equals every other, and the recording.
    void check_ending() {
        for (const auto& [name, actor] : actors_) {
            must(actor->client.sync());
            Archive& archive = actor->client.archive();
            BOOST_TEST((actor->client.view().artwork ==
                        must(moment_at(archive, must(verify(archive)).entries)).artwork),
                       name);
        }
    }

private:
    struct Actor {
        Actor(Scenario& scenario, const std::string& name)
            : client(must(Client::connect(scenario.address_, {{.name = name}}))),
              runner(client,
                     {.answering = {.folder = scenario.scratch_.path("out")},
                      .print =
                          [&scenario](std::string_view text) {
                              return scenario.printed_ += text, Result<>();
                          },
                      .warn = [&scenario](std::size_t,
                                          std::string_view why) { scenario.warned_ += why; }}) {}

        Client client;
        ScriptRunner runner;
    };

    static std::string with_dots(std::string_view text) {
        std::string dotted;
        for (const char byte : text)
            dotted += byte == ' ' ? std::string("·") : std::string(1, byte);
        return dotted;
    }

    Scratch scratch_;
    Address address_{.server = {.port = 0}};
    std::unique_ptr<server::Server> server_;
    std::map<std::string, std::unique_ptr<Actor>> actors_;
    std::string printed_;
    std::string warned_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(scenario_suite)

BOOST_DATA_TEST_CASE(plays_as_written, boost::unit_test::data::make(scenario_names()), name) {
    auto scenario = std::make_unique<Scenario>();
    int number = 0;
    for (const std::string& line : lines_of(must(read_file(scenario_folder / name, 1 << 20)))) {
        BOOST_TEST_CONTEXT(name << ':' << ++number << ": " << line) {
            if (line == "restart") {
                scenario->restart();
            } else if (line == "---") {
                scenario->check_ending();
                scenario = std::make_unique<Scenario>();
            } else if (!line.empty() && !line.starts_with('#')) {
                scenario->run(line);
            }
        }
    }
    scenario->check_ending();
}

BOOST_AUTO_TEST_SUITE_END()
