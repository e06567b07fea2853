#pragma once

#include "common/system/environment.hpp"
#include "common/text/unicode.hpp"

// The environment can ask for a longer run, or for the one seed that has failed.
namespace hanji {

/// `usual` unless the variable holds a number.
template <class Number>
Number number_from_environment(const char* variable, Number usual) {
    return to_number<Number>(environment_variable(variable)).value_or(usual);
}

inline unsigned first_seed() {
    return number_from_environment("HANJI_FIRST_SEED", 1U);
}

inline unsigned seed_count(unsigned usual) {
    return number_from_environment("HANJI_SEEDS", usual);
}

}  // namespace hanji
