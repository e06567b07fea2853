#include <csignal>
#include <tuple>

#include <boost/test/unit_test.hpp>

int main(int argc, char** argv) {
    // Tests write to programs that may have ended.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    return boost::unit_test::unit_test_main([] { return true; }, argc, argv);
}
