// The limits and caches that all the model files of one load share.
#pragma once

#include "io/import/names.h"

struct importer *importer_create(void);
void importer_destroy(struct importer *importer);
