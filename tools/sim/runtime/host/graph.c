// Launching a graph plays its list back. The first lane plays on the launch's own stream, and the
// others on streams of their own, so branches stay unordered as they are on a GPU.
#include "graph.h"

#include <stdlib.h>
#include <string.h>

struct CUgraphExec_st {
    Graph graph;
    Stream **lanes;
    Clock last_launch; // launches of one executable graph never overlap
};

size_t graph_add(Graph *graph, Node node)
{
    graph->nodes = resized(graph->nodes, (graph->node_count + 1) * sizeof node);
    graph->nodes[graph->node_count] = node;
    return graph->node_count++;
}

cudaError_t graph_destroy(Graph *graph)
{
    if (!graph || graph->is_destroyed)
        return cudaErrorInvalidValue;
    for (size_t i = 0; i < graph->node_count; i++)
        free(graph->nodes[i].work);
    free(graph->nodes);
    graph->is_destroyed = true;
    return cudaSuccess;
}

static cudaError_t get_nodes(const Graph *graph, cudaGraphNode_t *nodes, size_t *count)
{
    if (!graph || graph->is_destroyed || !count)
        return cudaErrorInvalidValue;
    size_t found = 0;
    for (size_t i = 0; i < graph->node_count && (!nodes || found < *count); i++) {
        if (nodes && graph->nodes[i].work)
            nodes[found] = (cudaGraphNode_t)graph->nodes[i].work;
        found += graph->nodes[i].work != NULL;
    }
    *count = found;
    return cudaSuccess;
}

static Work *copy_of(const Work *work)
{
    return memcpy(work_new(work->run, work->size), work, work->size);
}

static cudaError_t instantiate(cudaGraphExec_t *result, const Graph *graph)
{
    if (!result || !graph || graph->is_destroyed)
        return cudaErrorInvalidValue;
    cudaGraphExec_t executable = *result = zeroed(sizeof *executable);
    for (size_t i = 0; i < graph->node_count; i++) {
        Node node = graph->nodes[i];
        node.work = node.work ? copy_of(node.work) : NULL;
        graph_add(&executable->graph, node);
    }
    executable->graph.lane_count = graph->lane_count;
    executable->lanes = zeroed(graph->lane_count * sizeof(Stream *));
    for (size_t lane = 1; lane < graph->lane_count; lane++)
        executable->lanes[lane] = stream_new(cudaStreamNonBlocking);
    return cudaSuccess;
}

static cudaError_t validate(cudaGraphExec_t executable, cudaStream_t handle)
{
    if (!executable || executable->graph.is_destroyed)
        return cudaErrorInvalidValue;
    TRY(stream_for_work(handle, &executable->lanes[0]));
    Graph *capture = executable->lanes[0]->capture;
    return capture ? capture_spoil(capture, cudaErrorStreamCaptureUnsupported) : cudaSuccess;
}

static cudaError_t launch(cudaGraphExec_t executable, cudaStream_t handle)
{
    TRY(validate(executable, handle));
    const Graph *graph = &executable->graph;
    Stream *origin = executable->lanes[0];
    stream_catch_up(origin);
    clock_join(&origin->clock, &executable->last_launch);
    Clock *marks = zeroed(graph->node_count * sizeof(Clock));
    for (size_t i = 0; i < graph->node_count; i++) {
        const Node *node = &graph->nodes[i];
        Stream *stream = executable->lanes[node->lane];
        if (node->kind == NODE_WORK)
            work_queue(stream, copy_of(node->work));
        else if (node->kind == NODE_MARK)
            clock_set(&marks[i], &stream->clock);
        else
            clock_join(&stream->clock, &marks[node->mark]);
    }
    clock_set(&executable->last_launch, &origin->clock);
    for (size_t i = 0; i < graph->node_count; i++)
        free(marks[i].counts);
    free(marks);
    return cudaSuccess;
}

static cudaError_t destroy_executable(cudaGraphExec_t executable)
{
    TRY(executable ? graph_destroy(&executable->graph) : cudaErrorInvalidValue);
    for (size_t lane = 1; lane < executable->graph.lane_count; lane++)
        executable->lanes[lane]->is_destroyed = true;
    free(executable->lanes);
    free(executable->last_launch.counts);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    return API(get_nodes(graph, nodes, count));
}
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags)
{
    (void)flags; // they concern allocation nodes, priorities and launches from the device
    return API(instantiate(executable, graph));
}
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream)
{
    return API(validate(executable, stream));
}
cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream)
{
    return API(launch(executable, stream));
}
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable)
{
    return API(destroy_executable(executable));
}
cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    return API(graph_destroy(graph));
}
