# each: CASE in jitlink:__nvJitLink nccl:nccl
old=$CACHE/old-${CASE%:*}/lib
machine_adds "LD_PRELOAD=$(echo $old/lib{nvJitLink,cupti,nccl}.so.* | xargs -n1 | grep -v '\*')"
is_broken old-library "undefined symbol: ${CASE#*:}" "$PY -c 'import torch'" -m torch
advises "LD_PRELOAD=$SITE/nvidia/*"
symbol=$(works "$PY -c 'import torch'" || grep -o "${CASE#*:}[A-Z]\w*" output | tail -1)
expect json report "'$symbol' in j['causes'][0]['names']" 'j["causes"][0]["in_use"]' <<<"True $old/*"
