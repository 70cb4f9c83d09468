expect keep arch compiles module=$NEW/heavy-limited-unfused.fatbin <<END
  nvJitLink -arch=sm_90 -Xptxas=--fmad -Xptxas=false * -maxrregcount=48
END

# The real one takes them, also from each of several inputs. Its cubins name the options.
for step in module=$NEW/heavy-limited-unfused.fatbin link=$NEW/caller-unfused.fatbin,$NEW/callee-unfused.fatbin; do
    rm -rf cache
    expect loads STRICT_QUIET=1 CUDASHIM_REPAIR=nvjitlink CUDASHIM_JITLINK=$JITLINK CUDA_CACHE_PATH=$PWD/cache $step <<<"${step%=*}: 0"
    expect grep -aqr -e '-arch sm_90 .*-fmad false' cache </dev/null
done
