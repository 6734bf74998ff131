using System;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Throng
{
    /// <summary>Runs a world's jobs on .NET's thread pool. The standalone library has no threads of its own.</summary>
    public static unsafe class ThreadPoolScheduler
    {
        // The pointer lasts only as long as its delegate. Ahead-of-time compilers need the method to be static.
        static readonly ParallelForCallback Kept = Run;

        /// <summary>The definition, set to use this many workers, or with 0, one for each core.</summary>
        public static WorldDef Serve(WorldDef def, int workers = 0)
        {
            if (workers < 0) throw new ArgumentException($"workers is {workers}, but must not be negative", nameof(workers));
            def.Threads = (uint)(workers == 0 ? Environment.ProcessorCount : workers);
            def.ParallelFor = Marshal.GetFunctionPointerForDelegate(Kept);
            def.ParallelForContext = (void*)def.Threads;
            return def;
        }

#if ENABLE_IL2CPP
        [AOT.MonoPInvokeCallback(typeof(ParallelForCallback))]
#endif
        static void Run(void* workers, IntPtr job, void* jobContext, UIntPtr count)
        {
            var run = Marshal.GetDelegateForFunctionPointer<JobCallback>(job);
            var context = (IntPtr)jobContext;
            long taken = 0, items = (long)count;
            // No exception may unwind through the library. It reports any items that were left undone.
            try
            {
                Parallel.For(0, (int)Math.Min((long)workers, items), worker =>
                {
                    for (long end; (end = Interlocked.Increment(ref taken)) <= items;)
                        run((void*)context, (UIntPtr)(end - 1), (UIntPtr)end, (uint)worker);
                });
            }
            catch (Exception thrown) when (thrown is AggregateException || thrown is OutOfMemoryException)
            {
            }
        }
    }
}
