#include "tests/support/postgres.hpp"

#include <csignal>

#include "tests/support/proxy.hpp"

namespace hanji {

Postgres::Postgres() : endpoint_(own_endpoint()) {
    start();
}

void Postgres::start(const Words& options) {
    Words command = {fmt::format("PGPASSWORD={}", password),
                     HANJI_TESTS_DIR "/../.ci/postgres",
                     scratch_.folder(),
                     "-h",
                     endpoint_.host,
                     "-p",
                     std::to_string(endpoint_.port)};
    command.insert(command.end(), options.begin(), options.end());
    process_ = std::make_unique<Process>(command, scratch_.folder());
    process_->await_error("ready to accept connections");
}

void Postgres::end(int signal) {
    if (const auto process = std::exchange(process_, nullptr)) {
        process->signal(signal);
        process->finish();
    }
}

void Postgres::stop() {
    end(SIGINT);
}

void Postgres::crash() {
    end(SIGQUIT);
}

std::string Postgres::url_by_way_of(const Endpoint& endpoint) {
    return fmt::format("postgresql://hanji:{}@{}/postgres", password, endpoint.text());
}

std::string Postgres::sql(const std::string& statements) const {
    Finished finished =
        Process({"psql", "--quiet", "--no-align", "--tuples-only", "--command", statements, url()},
                scratch_.folder())
            .finish();
    if (finished.status != 0) throw std::runtime_error(finished.err);
    if (!finished.out.empty()) finished.out.pop_back();
    return finished.out;
}

}  // namespace hanji
