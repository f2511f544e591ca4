#pragma once

#include "formats/table/result_column.hpp"
#include "world/sites.hpp"

namespace pmsim {

/// The table of `pmsim entities`.
ResultColumns<Site> site_columns();

}  // namespace pmsim
