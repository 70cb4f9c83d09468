# Meson wants the layout of NVIDIA's own installer.
mkdir toolkit
ln -s $CUDA_HOME/include toolkit/include
ln -s $CUDA_HOME/lib toolkit/lib64

printf '%s\n' "project('recipe', 'c')" "sources = ['main.c', 'late.c']" "$(recipe 'Meson')" >meson.build
CUDA_PATH=$PWD/toolkit quietly meson setup build
quietly meson compile -C build
works build/program
