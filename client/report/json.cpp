// Boost.JSON's own sources, which spares users a library to install.
#include <boost/json/src.hpp>
