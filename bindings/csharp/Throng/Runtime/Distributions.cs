using System;
using static Throng.ThrongException;

namespace Throng
{
    public static unsafe class Distributions
    {
        /// <summary>Fills `values`. Each depends only on the distribution, the seed and its place.</summary>
        public static void Sample(Distribution distribution, ulong seed, Span<double> values, DistributionKind kind = DistributionKind.Normal)
        {
            ErrorReport error;
            fixed (double* first = values)
                Check(Native.throng_sample_as(kind, &distribution, seed, (UIntPtr)values.Length, first, &error), &error);
        }
    }
}
