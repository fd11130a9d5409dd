# The look of race.py's chart.
set terminal pngcairo size 960,420 font "sans,10"
set title "Eider's speed, as a multiple of the fastest other engine's"
set style data histograms
set style histogram clustered gap 1
set style fill solid noborder
set linetype 1 linecolor rgb "#1f5f8b"
set linetype 2 linecolor rgb "#e8a33d"
set style line 9 linecolor rgb "#333333" dashtype 2
set yrange [0:*]
set format y "%g×"
set grid ytics linecolor rgb "#cccccc"
set xtics rotate by -40 scale 0
set ytics nomirror
set border 3
set rmargin 9
set key top right
