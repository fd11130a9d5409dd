// The linker names of this folder.
#pragma once

#define blast_measure_body DIM_SYMBOL(blast_measure_body)
#define blast_measure_world DIM_SYMBOL(blast_measure_world)
#define blast_eye DIM_SYMBOL(blast_eye)
#define blast_exposure DIM_SYMBOL(blast_exposure)
#define explosion_feature DIM_SYMBOL(explosion_feature)
