/* Compiled against the real headers of each major: proves that cuda_types.h and the shim's
 * constants describe NVIDIA's types. */
#include <cuda.h>
#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace own
{
#include "base/cuda_types.h"
#include "base/status.h"
} // namespace own

#define EQUAL(one, other) static_assert((long long)(one) == (long long)(other), #one " is " #other)
#define SIZE(one, other) EQUAL(sizeof(one), sizeof(other))
#define FIELD(one, field, other, other_field)                                                      \
    EQUAL(offsetof(one, field), offsetof(other, other_field))
#define ALIKE(one, other, field) FIELD(one, field, other, field)

#define STATUS(name, runtime, driver)                                                              \
    EQUAL(own::STATUS_##name, cudaError##runtime);                                                 \
    EQUAL(own::STATUS_##name, CUDA_ERROR_##driver)
STATUS(INVALID_VALUE, InvalidValue, INVALID_VALUE);
STATUS(OUT_OF_MEMORY, MemoryAllocation, OUT_OF_MEMORY);
STATUS(NOT_INITIALIZED, InitializationError, NOT_INITIALIZED);
STATUS(NO_DEVICE, NoDevice, NO_DEVICE);
STATUS(INVALID_DEVICE, InvalidDevice, INVALID_DEVICE);
STATUS(INVALID_CONTEXT, DeviceUninitialized, INVALID_CONTEXT);
STATUS(NOT_FOUND, SymbolNotFound, NOT_FOUND);
STATUS(NOT_READY, NotReady, NOT_READY);
STATUS(CONTEXT_DESTROYED, ContextIsDestroyed, CONTEXT_IS_DESTROYED);
STATUS(NOT_SUPPORTED, NotSupported, NOT_SUPPORTED);
STATUS(CAPTURE_UNSUPPORTED, StreamCaptureUnsupported, STREAM_CAPTURE_UNSUPPORTED);
STATUS(INVALID_HANDLE, InvalidResourceHandle, INVALID_HANDLE);
EQUAL(own::STATUS_INVALID_FUNCTION, cudaErrorInvalidDeviceFunction);
EQUAL(own::STATUS_INVALID_CONFIGURATION, cudaErrorInvalidConfiguration);
EQUAL(own::STATUS_INVALID_CHANNEL_FORMAT, cudaErrorInvalidChannelDescriptor);
EQUAL(own::STATUS_INVALID_DIRECTION, cudaErrorInvalidMemcpyDirection);
EQUAL(own::STATUS_NEEDS_NEWER_DRIVER, cudaErrorCallRequiresNewerDriver);

SIZE(own::dim3, dim3);
SIZE(own::channel_format, cudaChannelFormatDesc);
FIELD(own::channel_format, kind, cudaChannelFormatDesc, f);
SIZE(own::launch_attribute, cudaLaunchAttribute);
SIZE(own::launch_attribute, CUlaunchAttribute);
FIELD(own::launch_attribute, value, cudaLaunchAttribute, val);
FIELD(own::launch_attribute, value, CUlaunchAttribute, value);
SIZE(own::runtime_launch, cudaLaunchConfig_t);
FIELD(own::runtime_launch, shared_bytes, cudaLaunchConfig_t, dynamicSmemBytes);
FIELD(own::runtime_launch, attribute_count, cudaLaunchConfig_t, numAttrs);
SIZE(own::driver_launch, CUlaunchConfig);
FIELD(own::driver_launch, stream, CUlaunchConfig, hStream);
FIELD(own::driver_launch, attribute_count, CUlaunchConfig, numAttrs);
EQUAL(cudaLaunchAttributeAccessPolicyWindow, CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW);
EQUAL(cudaLaunchAttributeCooperative, CU_LAUNCH_ATTRIBUTE_COOPERATIVE);
EQUAL(cudaLaunchAttributeSynchronizationPolicy, CU_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY);
EQUAL(cudaLaunchAttributeClusterDimension, CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION);
EQUAL(cudaLaunchAttributeProgrammaticEvent, CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT);
EQUAL(cudaLaunchAttributePriority, CU_LAUNCH_ATTRIBUTE_PRIORITY);
ALIKE(cudaLaunchAttributeValue, CUlaunchAttributeValue, accessPolicyWindow.missProp);
ALIKE(cudaLaunchAttributeValue, CUlaunchAttributeValue, programmaticEvent.triggerAtBlockStart);

SIZE(own::runtime_copy, cudaMemcpy3DParms);
FIELD(own::runtime_copy, destination.pointer, cudaMemcpy3DParms, dstPtr.ptr);
FIELD(own::runtime_copy, kind, cudaMemcpy3DParms, kind);
SIZE(own::driver_copy, CUDA_MEMCPY3D);
FIELD(own::driver_copy, destination.memory_type, CUDA_MEMCPY3D, dstMemoryType);
FIELD(own::driver_copy, destination.device, CUDA_MEMCPY3D, dstDevice);
FIELD(own::driver_copy, destination.pitch, CUDA_MEMCPY3D, dstPitch);
SIZE(own::array_descriptor, CUDA_ARRAY3D_DESCRIPTOR);
FIELD(own::array_descriptor, channels, CUDA_ARRAY3D_DESCRIPTOR, NumChannels);
SIZE(own::driver_texture, CUDA_TEXTURE_DESC);
FIELD(own::driver_texture, flags, CUDA_TEXTURE_DESC, flags);
FIELD(own::driver_texture, border_colour, CUDA_TEXTURE_DESC, borderColor);
FIELD(own::runtime_texture, border_colour, cudaTextureDesc, borderColor);
SIZE(own::driver_resource, CUDA_RESOURCE_DESC);
SIZE(own::driver_resource_view, CUDA_RESOURCE_VIEW_DESC);
FIELD(own::driver_texture, mipmaps.levels[2], CUDA_TEXTURE_DESC, maxMipmapLevelClamp);
FIELD(own::runtime_texture, reads_normalised, cudaTextureDesc, readMode);
FIELD(own::runtime_texture, is_srgb, cudaTextureDesc, sRGB);
FIELD(own::runtime_texture, has_normalised_coordinates, cudaTextureDesc, normalizedCoords);
FIELD(own::runtime_texture, mipmaps.levels[2], cudaTextureDesc, maxMipmapLevelClamp);
FIELD(own::runtime_texture, no_trilinear_optimisation, cudaTextureDesc,
      disableTrilinearOptimization);
FIELD(own::driver_resource, channels, CUDA_RESOURCE_DESC, res.linear.numChannels);
FIELD(own::driver_resource, sizes[2], CUDA_RESOURCE_DESC, res.pitch2D.pitchInBytes);
FIELD(own::runtime_resource, format, cudaResourceDesc, res.linear.desc);
FIELD(own::runtime_resource, sizes[2], cudaResourceDesc, res.pitch2D.pitchInBytes);
FIELD(own::driver_resource_view, reserved, CUDA_RESOURCE_VIEW_DESC, reserved);
ALIKE(cudaResourceViewDesc, CUDA_RESOURCE_VIEW_DESC, lastLayer);
SIZE(own::extent, cudaExtent);
FIELD(own::runtime_mapped_array, levels, cudaExternalMemoryMipmappedArrayDesc, numLevels);
SIZE(own::driver_mapped_array, CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC);
FIELD(own::driver_mapped_array, levels, CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC, numLevels);
SIZE(own::semaphore_handle, CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC);
FIELD(own::semaphore_handle, flags, CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC, flags);
FIELD(own::semaphore_handle, flags, cudaExternalSemaphoreHandleDesc, flags);
SIZE(cudaMemsetParams, CUDA_MEMSET_NODE_PARAMS);
ALIKE(cudaMemsetParams, CUDA_MEMSET_NODE_PARAMS, elementSize);

FIELD(own::pool_properties, location.id, CUmemPoolProps, location.id);
ALIKE(cudaMemPoolProps, CUmemPoolProps, handleTypes);
ALIKE(cudaMemPoolProps, CUmemPoolProps, location.id);
ALIKE(cudaMemAccessDesc, CUmemAccessDesc, flags);
ALIKE(cudaMemAllocNodeParams, CUDA_MEM_ALLOC_NODE_PARAMS, dptr);
ALIKE(cudaArraySparseProperties, CUDA_ARRAY_SPARSE_PROPERTIES, flags);
ALIKE(cudaArrayMemoryRequirements, CUDA_ARRAY_MEMORY_REQUIREMENTS, alignment);
ALIKE(cudaExternalSemaphoreSignalParams, CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS, flags);
ALIKE(cudaExternalSemaphoreWaitParams, CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS,
      params.keyedMutex.timeoutMs);
ALIKE(cudaExternalSemaphoreWaitNodeParams, CUDA_EXT_SEM_WAIT_NODE_PARAMS, numExtSems);
EQUAL(cudaMemPoolAttrUsedMemHigh, CU_MEMPOOL_ATTR_USED_MEM_HIGH);
EQUAL(cudaMemHandleTypePosixFileDescriptor, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR);
EQUAL(cudaMemAccessFlagsProtReadWrite, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
EQUAL(cudaGraphMemAttrReservedMemHigh, CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH);
EQUAL(cudaEventRecordExternal, CU_EVENT_RECORD_EXTERNAL);
EQUAL(cudaGraphDebugDotFlagsHandles, CU_GRAPH_DEBUG_DOT_FLAGS_HANDLES);
EQUAL(cudaGraphInstantiateFlagUseNodePriority, CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY);
EQUAL(cudaStreamCaptureStatusInvalidated, CU_STREAM_CAPTURE_STATUS_INVALIDATED);
EQUAL(cudaStreamSetCaptureDependencies, CU_STREAM_SET_CAPTURE_DEPENDENCIES);
EQUAL(cudaUserObjectNoDestructorSync, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
EQUAL(cudaFlushGPUDirectRDMAWritesToAllDevices, CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TO_ALL_DEVICES);
EQUAL(cudaExternalSemaphoreSignalSkipNvSciBufMemSync,
      CUDA_EXTERNAL_SEMAPHORE_SIGNAL_SKIP_NVSCIBUF_MEMSYNC);
EQUAL(cudaEnablePerThreadDefaultStream, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
EQUAL(cudaDevAttrMemoryPoolsSupported, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED);
EQUAL(cudaDevAttrClusterLaunch, CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH);

#if CUDART_VERSION < 12000
SIZE(own::runtime_texture, cudaTextureDesc_v2);
FIELD(own::runtime_texture, seamless_cubemap, cudaTextureDesc_v2, seamlessCubemap);
ALIKE(cudaTextureDesc, cudaTextureDesc_v2, disableTrilinearOptimization);
#else
FIELD(own::pool_properties, max_size, CUmemPoolProps, maxSize);
FIELD(own::pool_properties, usage, CUmemPoolProps, usage);
SIZE(own::copy_attributes, CUmemcpyAttributes);
FIELD(own::copy_attributes, flags, CUmemcpyAttributes, flags);
ALIKE(cudaMemcpyAttributes, CUmemcpyAttributes, flags);
SIZE(own::batch_copy, CUDA_MEMCPY3D_BATCH_OP);
FIELD(own::batch_copy, destination.geometry, CUDA_MEMCPY3D_BATCH_OP, dst.op.array.offset);
FIELD(own::batch_copy, destination.geometry, CUDA_MEMCPY3D_BATCH_OP, dst.op.ptr.rowLength);
FIELD(own::batch_copy, source_order, CUDA_MEMCPY3D_BATCH_OP, srcAccessOrder);
ALIKE(cudaMemcpy3DBatchOp, CUDA_MEMCPY3D_BATCH_OP, srcAccessOrder);
EQUAL(cudaMemcpySrcAccessOrderAny, CU_MEMCPY_SRC_ACCESS_ORDER_ANY);
#endif

#if CUDART_VERSION / 1000 == 12
SIZE(own::node_parameters, cudaGraphNodeParams);
SIZE(own::node_parameters, CUgraphNodeParams);
SIZE(own::kernel_node, CUDA_KERNEL_NODE_PARAMS);
EQUAL(offsetof(own::kernel_node, library_kernel), sizeof(cudaKernelNodeParams));
EQUAL(offsetof(own::kernel_node, library_kernel), sizeof(cudaKernelNodeParamsV2));
FIELD(own::node_parameters, kernel.extra, cudaGraphNodeParams, kernel.extra);
FIELD(own::node_parameters, kernel.context, CUgraphNodeParams, kernel.ctx);
FIELD(own::node_parameters, copy.runtime, cudaGraphNodeParams, memcpy.copyParams);
FIELD(own::node_parameters, copy.driver, CUgraphNodeParams, memcpy.copyParams);
FIELD(own::node_parameters, copy.context, CUgraphNodeParams, memcpy.copyCtx);
FIELD(own::node_parameters, fill.context, CUgraphNodeParams, memset.ctx);
FIELD(own::node_parameters, conditional.bodies, cudaGraphNodeParams, conditional.phGraph_out);
FIELD(own::node_parameters, conditional.context, CUgraphNodeParams, conditional.ctx);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, memset.height);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, host.userData);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, graph.ownership);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, alloc.dptr);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, extSemSignal.numExtSems);
ALIKE(cudaGraphInstantiateParams, CUDA_GRAPH_INSTANTIATE_PARAMS, result_out);
ALIKE(cudaGraphEdgeData, CUgraphEdgeData, type);
ALIKE(cudaAsyncNotificationInfo_t, CUasyncNotificationInfo, info.overBudget.bytesOverBudget);
FIELD(own::function_attributes, numbers[0], cudaFuncAttributes, maxThreadsPerBlock);
FIELD(own::function_attributes, numbers[12], cudaFuncAttributes, nonPortableClusterSizeAllowed);
EQUAL(cudaGraphNodeTypeConditional, CU_GRAPH_NODE_TYPE_CONDITIONAL);
EQUAL(cudaGraphNodeTypeMemFree, CU_GRAPH_NODE_TYPE_MEM_FREE);
EQUAL(cudaFuncAttributeClusterSchedulingPolicyPreference,
      CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE);
EQUAL(cudaJitOptimizationLevel, CU_JIT_OPTIMIZATION_LEVEL);
EQUAL(cudaLibraryBinaryIsPreserved, CU_LIBRARY_BINARY_IS_PRESERVED);
EQUAL(cudaMemAdviseUnsetAccessedBy, CU_MEM_ADVISE_UNSET_ACCESSED_BY);
EQUAL(cudaMemLocationTypeHostNumaCurrent, CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT);
EQUAL(cudaDriverEntryPointVersionNotSufficent, CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT);
#elif CUDART_VERSION / 1000 == 13
SIZE(own::node_parameters, cudaGraphNodeParams);
FIELD(own::node_parameters, runtime_kernel.context, cudaGraphNodeParams, kernel.ctx);
FIELD(own::node_parameters, runtime_kernel.kind_of_handle, cudaGraphNodeParams,
      kernel.functionType);
FIELD(own::node_parameters, copy.context, cudaGraphNodeParams, memcpy.ctx);
FIELD(own::node_parameters, host.waiting, cudaGraphNodeParams, host.syncMode);
FIELD(own::node_parameters, host.waiting, CUgraphNodeParams, host.syncMode);
FIELD(own::node_parameters, host.context, cudaGraphNodeParams, host.ctx);
FIELD(own::node_parameters, fill.context, cudaGraphNodeParams, memset.ctx);
FIELD(own::node_parameters, conditional.context, cudaGraphNodeParams, conditional.ctx);
FIELD(own::node_parameters, record.context, cudaGraphNodeParams, eventRecord.ctx);
FIELD(own::node_parameters, semaphores.context, cudaGraphNodeParams, extSemSignal.ctx);
FIELD(own::node_parameters, semaphores.context, cudaGraphNodeParams, extSemWait.ctx);
FIELD(own::node_parameters, child.ownership, cudaGraphNodeParams, graph.ownership);
FIELD(own::node_parameters, copy_batch.context, cudaGraphNodeParams, memcpyBatch.ctx);
FIELD(own::node_parameters, copy_batch.context, CUgraphNodeParams, memcpyBatch.ctx);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, memcpyBatch.attrsIdxs);
FIELD(own::function_attributes, device_node_updates, cudaFuncAttributes, deviceNodeUpdateStatus);
FIELD(own::function_attributes, shared_memory_mode, cudaFuncAttributes, sharedMemoryMode);
FIELD(own::pointer_attributes, locality_domain, cudaPointerAttributes, localityDomainOrdinal);
ALIKE(cudaDevResource, CUdevResource, sm.flags);
ALIKE(cudaDevResource, CUdevResource, wqConfig.sharingScope);
ALIKE(cudaDevResource, CUdevResource, nextResource);
ALIKE(cudaDevSmResourceGroupParams, CU_DEV_SM_RESOURCE_GROUP_PARAMS, flags);
EQUAL(cudaDevResourceTypeWorkqueue, CU_DEV_RESOURCE_TYPE_WORKQUEUE);
SIZE(cudaDevResource, CUdevResource);
EQUAL(own::GREEN_DEFAULT_STREAM, CU_GREEN_CTX_DEFAULT_STREAM);
EQUAL(own::STREAM_NON_BLOCKING, CU_STREAM_NON_BLOCKING);
EQUAL(own::STREAM_NON_BLOCKING, cudaStreamNonBlocking);
EQUAL(own::HANDLE_HOST_ADDRESS, cudaKernelFunctionTypeDeviceEntry);
EQUAL(own::HANDLE_KERNEL, cudaKernelFunctionTypeKernel);
EQUAL(own::HANDLE_FUNCTION, cudaKernelFunctionTypeFunction);
SIZE(own::node_parameters, CUgraphNodeParams);
FIELD(own::node_parameters, kernel.library_kernel, CUgraphNodeParams, kernel.kern);
FIELD(own::node_parameters, kernel.context, CUgraphNodeParams, kernel.ctx);
FIELD(own::node_parameters, copy.context, CUgraphNodeParams, memcpy.copyCtx);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, memset.ctx);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, conditional.ctx);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, host.ctx);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, eventRecord.ctx);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, extSemSignal.ctx);
ALIKE(cudaGraphNodeParams, CUgraphNodeParams, extSemWait.ctx);
SIZE(own::recapture_callback, cudaGraphRecaptureCallbackData);
FIELD(own::recapture_callback, function, cudaGraphRecaptureCallbackData, callbackFunc);
EQUAL(cudaStreamCaptureModeThreadLocal, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL);
EQUAL(cudaStreamCaptureModeRelaxed, CU_STREAM_CAPTURE_MODE_RELAXED);
ALIKE(cudaMemLocation, CUmemLocation, id);
EQUAL(cudaMemLocationTypeNone, CU_MEM_LOCATION_TYPE_NONE);
EQUAL(cudaMemLocationTypeHostNuma, CU_MEM_LOCATION_TYPE_HOST_NUMA);
#endif
