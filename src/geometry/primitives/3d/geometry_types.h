// The types of geometry that only one dimension has.
#pragma once

enum { HAS_CYLINDERS_AND_CONES = 1 };
